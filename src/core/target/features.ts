import type { Finding } from '../findings/finding';
import { kubectl } from '../findings/fixes/kubectl';
import { isSetAt } from '../kube/fieldPath';
import type { KubeObject, Manifest } from '../kube/object';
import { groupBy } from '../util/collections';
import type { Mapping } from '../util/json';
import { listAt } from '../util/json';
import { say } from '../util/prose';
import { commandFix, findingOn, onCluster, TARGET_CAVEAT } from './finding';
import type { Sides } from './sides';

export const PROVIDER_LABEL = 'cluster.x-k8s.io/provider';
export const CONTROLLER = 'Deployment.apps';

interface Gate {
  name: string;
  /** The value of the provider label on the controller's Deployment. */
  provider: string;
  isOnByDefault?: true;
  kinds: RegExp;
  /** The object needs it only if it has one of these fields. */
  fields?: readonly string[];
}

const IGNITION = ['spec', 'spec.template.spec'].flatMap((root) => [
  `${root}.ignition`,
  `${root}.kubeadmConfigSpec.ignition`,
]);

/** From the webhooks of Cluster API v1.13, and the `feature` packages of the providers. */
export const GATES: readonly Gate[] = [
  { name: 'ClusterTopology', provider: 'cluster-api', kinds: /^ClusterClass\.cluster\./ },
  { name: 'ClusterTopology', provider: 'cluster-api', kinds: /^Cluster\.cluster\./, fields: ['spec.topology'] },
  { name: 'ClusterTopology', provider: 'control-plane-kubeadm', kinds: /^KubeadmControlPlaneTemplate\./ },
  { name: 'MachinePool', provider: 'cluster-api', isOnByDefault: true, kinds: /^MachinePool\.cluster\./ },
  {
    name: 'ClusterResourceSet',
    provider: 'cluster-api',
    isOnByDefault: true,
    kinds: /^ClusterResourceSet(Binding)?\./,
  },
  { name: 'RuntimeSDK', provider: 'cluster-api', kinds: /^ExtensionConfig\.runtime\./ },
  {
    name: 'RuntimeSDK',
    provider: 'cluster-api',
    kinds: /^ClusterClass\.cluster\./,
    fields: ['spec.patches[].external'],
  },
  {
    name: 'MachineTaintPropagation',
    provider: 'cluster-api',
    kinds: /^Machine(Set|Deployment|Pool)?\.cluster\./,
    fields: ['spec.taints[]', 'spec.template.spec.taints[]'],
  },
  {
    name: 'KubeadmBootstrapFormatIgnition',
    provider: 'bootstrap-kubeadm',
    kinds: /^KubeadmConfig(Template)?\./,
    fields: IGNITION,
  },
  {
    name: 'KubeadmBootstrapFormatIgnition',
    provider: 'control-plane-kubeadm',
    kinds: /^KubeadmControlPlane(Template)?\./,
    fields: IGNITION,
  },
  { name: 'EKS', provider: 'infrastructure-aws', isOnByDefault: true, kinds: /^(AWSManaged|EKSConfig)/ },
  { name: 'EKSFargate', provider: 'infrastructure-aws', kinds: /^AWSFargateProfile\./ },
  { name: 'ROSA', provider: 'infrastructure-aws', kinds: /^ROSA/ },
  { name: 'MachinePool', provider: 'infrastructure-aws', isOnByDefault: true, kinds: /^AWS(Managed)?MachinePool\./ },
  {
    name: 'MachinePool',
    provider: 'infrastructure-azure',
    isOnByDefault: true,
    kinds: /^Azure(Managed)?MachinePool\./,
  },
  { name: 'ASOAPI', provider: 'infrastructure-azure', isOnByDefault: true, kinds: /^AzureASOManaged/ },
  { name: 'GKE', provider: 'infrastructure-gcp', kinds: /^GCPManaged/ },
];

/** The gates that a controller's arguments set, as they are written there. */
export function gatesOf({ body }: Manifest): string[] {
  const containers = listAt(body, 'spec', 'template', 'spec', 'containers');
  const words = containers.flatMap((one) => [...listAt(one, 'command'), ...listAt(one, 'args')]).join(' ');
  return Array.from(words.matchAll(/--feature-gates[= ](\S+)/g), ([, gates = '']) => gates.split(',')).flat();
}

/** All that is kept of a controller, whose other arguments and environment can hold credentials. */
export const gatesAlone = (controller: Manifest): Mapping => ({
  template: {
    spec: { containers: [{ name: 'manager', args: gatesOf(controller).map((gate) => `--feature-gates=${gate}`) }] },
  },
});

function isOff({ name, isOnByDefault }: Gate, controller: KubeObject): boolean {
  const setting = gatesOf(controller).findLast((one) => one.startsWith(`${name}=`));
  return setting ? /=(false|f|0)$/i.test(setting) : !isOnByDefault;
}

/** `unchecked` are the gates that something needs, and whose controller is not in the target's dump. */
export function featuresOff(sides: Sides): { findings: Finding[]; unchecked: string[] } {
  const unchecked = new Set<string>();
  const byKind = groupBy(sides.planned, ({ groupKind }) => groupKind);
  const findings = GATES.flatMap((gate) => {
    const { name, provider, kinds, fields } = gate;
    const needs = (object: KubeObject): boolean =>
      fields?.some((path) => isSetAt(sides.sent(object).body, path)) ?? true;
    const users = [...byKind].flatMap(([groupKind, objects]) => (kinds.test(groupKind) ? objects.filter(needs) : []));
    const controller = sides.target.ofKind(CONTROLLER).find(({ labels }) => labels[PROVIDER_LABEL] === provider);
    if (!controller && users.length > 0) unchecked.add(name);
    if (!controller || !isOff(gate, controller)) return [];
    const edit = onCluster(
      'target',
      kubectl('edit', { groupKind: CONTROLLER, namespace: controller.namespace, name: controller.name }),
    );
    return users.map((object) =>
      findingOn(object, 'target-feature', {
        cause: `feature ${name} ${provider}`,
        title: say`The feature gate ${name} is off in the target`,
        message: say`The target will refuse or ignore ${object}. It needs the feature gate ${{ code: name }}, which is off in ${controller.namespace}/${controller.name}.`,
        fixes: () => [
          commandFix(
            say`Set ${{ code: `${name}=true` }} in the controller's ${{ code: '--feature-gates' }}.`,
            [edit],
            [TARGET_CAVEAT],
          ),
        ],
      }),
    );
  });
  return { findings, unchecked: [...unchecked] };
}
