import type { Assumption } from '../../clusterctl/assumptions';
import type { Inventory } from '../../graph/inventory';
import { KAPP_CONFIG } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { listed, type Prose, say } from '../../util/prose';
import { appliedBase, divided } from '../applied';
import type { Strategy } from '../assignment';
import { DELETING } from '../deleting/base';
import type { LaneOptions } from '../options';
import { cycleFaults, type WaitingAssignment, type Wording, waitingLanes, waitingLinks } from '../waiting/lanes';
import type { AnnotationFault } from '../waiting/wait';
import { CHANGE_GROUP, CHANGE_RULE, DELETE_STRATEGY, NO_WAIT } from './annotations';
import type { Bindings } from './binding';
import { KappChanges, kappRefusal } from './changes';
import { Configs } from './config';
import { isChange, isSystemNamespace, notInApp, orphaned } from './spared';
import { changeGraph } from './yielding';

const NO_BINDINGS: Bindings = { groups: [], rules: [] };
const INEXACT: Assumption = {
  text: say`The annotations contradict kapp's default rules in too many ways to follow, so this plan leaves out each default wait that is in doubt.`,
};

/** The two annotations that make one object wait for another. */
export function kappRule(later: KubeObject, earlier: KubeObject, deletes = false): Prose {
  const name = `${earlier.kind}-${earlier.name}`
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .replace(/-$/, '');
  const suffix = name.slice(0, 40).replace(/-$/, '');
  const rule = `${deletes ? 'delete after deleting' : 'upsert after upserting'} ${name}`;
  return say`annotate ${earlier} with ${{ code: `${CHANGE_GROUP}.${suffix}: ${name}` }}, and ${later} with ${{ code: `${CHANGE_RULE}.${deletes ? 'delete-' : ''}${suffix}: ${rule}` }}`;
}

const wordingFor = (deletes: boolean): Wording => ({
  lane: 'Level',
  toDelay: (object, other) => say`To put it later, ${kappRule(object, other, deletes)}.`,
  toLift: ({ to, ground }) => {
    if (ground.source !== 'tool') return say`Change that rule, or take ${to} out of its group: ${ground.because}.`;
    return ground.priority === undefined
      ? say`No rule overrides that, since ${ground.because}.`
      : say`A ${{ code: CHANGE_RULE }} that puts it before ${to} overrides that default.`;
  },
});

function strategyFaults(object: KubeObject): AnnotationFault[] {
  if (['', 'orphan'].includes(object.annotations[DELETE_STRATEGY] ?? '') || isSystemNamespace(object)) return [];
  return [
    {
      object,
      cause: DELETE_STRATEGY,
      title: say`kapp does not know a delete strategy`,
      message: say`kapp delete fails when it comes to ${object}, whose ${{ code: DELETE_STRATEGY }} is neither empty nor ${{ code: 'orphan' }}.`,
      advice: say`Write ${{ code: 'orphan' }} to keep the object, or remove the annotation.`,
    },
  ];
}

/** pkg/kapp/cmd/app/delete.go starts from the default config alone. */
function unreadRules({ rules }: Configs): Assumption[] {
  const origins = new Set(rules.flatMap(({ text, origin }) => (text.startsWith('delete') && origin) || []));
  if (origins.size === 0) return [];
  return [
    {
      text: say`The delete rules of ${listed([...origins])} count only when a deploy removes objects, so this plan of kapp delete is without them.`,
    },
  ];
}

export function changesOf(inventory: Inventory, options: LaneOptions, deletes: boolean): WaitingAssignment {
  const base = appliedBase(inventory, options);
  const configs = new Configs(inventory);
  const isOwn = (object: KubeObject): boolean => isChange(object, deletes);
  const changes = inventory.objects.filter(isOwn);
  const read = deletes ? changes : inventory.objects.filter(({ groupKind }) => groupKind !== KAPP_CONFIG);
  const { waits, faults } = new KappChanges(read, isOwn, deletes ? NO_BINDINGS : configs, base.graph, deletes);
  const { waiting, isExact } = changeGraph(changes, waits);
  const { members, excluded } = divided(
    inventory.objects,
    (one) => notInApp(one) ?? (deletes ? orphaned(one) : undefined),
  );
  const wording = wordingFor(deletes);
  const { lanes, explain, refuse } = waitingLanes(waiting, members, wording);
  return {
    ...base,
    tool: 'kapp',
    lanes: lanes.map((lane) => ({ ...lane, isConcurrent: true })),
    excluded,
    assumptions: [...(deletes ? unreadRules(configs) : configs.assumptions), ...(isExact ? [] : [INEXACT])],
    waiting,
    faults: [
      ...faults,
      ...cycleFaults(waiting, kappRefusal(deletes), wording),
      ...(deletes ? changes.flatMap(strategyFaults) : []),
    ],
    linksOf: waitingLinks(base.graph, waiting, deletes),
    explain,
    refuse,
    // With `disable-wait`, a created object still exists at once, but a deleted one may linger.
    awaits: (later, earlier) => !(deletes && NO_WAIT in earlier.annotations) && waiting.awaits(later, earlier),
  };
}

export const kapp: Strategy = {
  laneWord: 'level',
  verb: 'applied',
  excludedLane: 'Not applied',
  caveat: 'kapp starts on an object once all that it waits for is ready. It does not wait for whole levels.',
  assign: (inventory, options) => changesOf(inventory, options, false),
};

export const kappDeletion: Strategy = {
  ...DELETING,
  laneWord: kapp.laneWord,
  caveat: 'kapp deletes an object once all that it waits for is gone. It does not wait for whole levels.',
  assign: (inventory, options) => ({ ...changesOf(inventory, options, true), deletes: true }),
};
