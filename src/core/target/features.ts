import { PROVIDER_LABEL } from '../clusterctl/labels';
import { type Finding, findingOn } from '../findings/finding';
import { isSetAt } from '../kube/fieldPath';
import type { KubeObject, Manifest } from '../kube/object';
import { providersIn } from '../kube/providerRecords';
import type { FeatureGate } from '../providers/format';
import { groupBy } from '../util/collections';
import type { Mapping } from '../util/json';
import { listAt } from '../util/json';
import { say } from '../util/prose';
import { gateFix } from './installing';
import type { Sides } from './sides';

export const CONTROLLER = 'Deployment.apps';

/** The gates that a controller's arguments set, as they are written there. */
export function gatesOf({ body }: Manifest): string[] {
  const containers = listAt(body, 'spec', 'template', 'spec', 'containers');
  const words = containers.flatMap((one) => [...listAt(one, 'command'), ...listAt(one, 'args')]).join(' ');
  return Array.from(words.matchAll(/--feature-gates[= ](\S+)/g), ([, gates = '']) => gates.split(',')).flat();
}

/** A controller's spec with only its feature gates, since other arguments and the environment can hold credentials. */
export const gatesAlone = (controller: Manifest): Mapping => ({
  template: {
    spec: { containers: [{ name: 'manager', args: gatesOf(controller).map((gate) => `--feature-gates=${gate}`) }] },
  },
});

function isOff({ name, onByDefault }: FeatureGate, controller: KubeObject): boolean {
  const setting = gatesOf(controller).findLast((one) => one.startsWith(`${name}=`));
  return setting ? /=(false|f|0)$/i.test(setting) : !onByDefault;
}

/** `unchecked` are the gates that something needs, and whose controller is not in the target's dump. */
export function featuresOff(sides: Sides): { findings: Finding[]; unchecked: string[] } {
  const unchecked = new Set<string>();
  const { catalogue } = sides.context.graph.inventory;
  const needs = sides.planned.flatMap((object) =>
    catalogue
      .of(object.groupKind)
      .gates.filter(({ ifSet }) => !ifSet || [ifSet].flat().some((path) => isSetAt(sides.sent(object).body, path)))
      .map((gate) => ({ object, gate })),
  );
  const findings = [...groupBy(needs, ({ gate }) => `${gate.name} ${gate.provider}`).values()].flatMap((some) => {
    const [{ gate }] = some;
    const { name, provider } = gate;
    const users = [...new Set(some.map(({ object }) => object))];
    const controller = sides.target.ofKind(CONTROLLER).find(({ labels }) => labels[PROVIDER_LABEL] === provider);
    if (!controller) unchecked.add(name);
    if (!controller || !isOff(gate, controller)) return [];
    return users.map((object) =>
      findingOn(object, 'target-feature', {
        cause: `feature ${name} ${provider}`,
        title: say`The feature gate ${name} is off in the target`,
        message: say`The target will refuse or ignore ${object}. It needs the feature gate ${{ code: name }}, which is off in ${controller.namespace}/${controller.name}.`,
        fixes: () => [
          gateFix(
            name,
            gatesOf(controller),
            controller,
            providersIn(sides.target).find(({ label }) => label === provider),
          ),
        ],
      }),
    );
  });
  return { findings, unchecked: [...unchecked].sort() };
}
