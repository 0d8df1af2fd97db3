// Finds delete hooks that cannot work, because something that they need is absent when they run.

import type { Reference } from '../../graph/reference';
import { SERVICE_ACCOUNT } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { HELM_WEIGHT } from '../../lanes/annotations';
import { hookAnnotation, phasesOf } from '../../lanes/argocd';
import { eventsOf } from '../../lanes/helm';
import { type Prose, say } from '../../util/prose';
import { isAlwaysThere } from '../autoCreated';
import { type Check, isFirm } from '../context';
import { type Finding, findingOn } from '../finding';
import { accountOf } from './access';
import { runsPods } from './hooks';
import { Teardown } from './teardown';

const LACKS = {
  deleted: {
    title: say`A hook runs after what it needs has been deleted`,
    clause: 'is deleted before it runs',
    advice: (hook: KubeObject): Prose =>
      say`Run ${hook} before the deletion, or give it copies of what it needs that are hooks of the same event.`,
  },
  late: {
    title: say`A hook runs before a hook that it needs`,
    clause: 'is a hook that Helm creates only once this one has finished',
    advice: (hook: KubeObject): Prose => say`Give ${hook} a higher ${{ code: HELM_WEIGHT }} than all that it needs.`,
  },
  absent: {
    title: say`A hook needs a hook of another event`,
    clause: 'is a hook of another event, and is not there by then',
    advice: (hook: KubeObject, needed: KubeObject): Prose =>
      say`Make ${needed} a hook of the same event as ${hook} too.`,
  },
};

type Lack = keyof typeof LACKS;

/** The hooks of one event. */
class Run {
  private readonly steps: ReadonlyMap<KubeObject, number>;

  constructor(
    readonly hooks: readonly KubeObject[],
    private readonly event: keyof Teardown['hooks'],
    private readonly teardown: Teardown,
  ) {
    this.steps = new Map(hooks.map((one, at) => [one, at]));
  }

  lackOf(needed: KubeObject, hook: KubeObject): Lack | undefined {
    const { teardown, steps } = this;
    const step = steps.get(needed);
    // Only Helm runs hooks one by one. Argo CD creates them all at once.
    if (step !== undefined && (teardown.context.assignment.tool !== 'helm' || step < (steps.get(hook) ?? 0)))
      return undefined;
    if (this.event === 'after' && teardown.deleted.has(needed)) return 'deleted';
    // An object that is skipped on purpose, and is no hook, is usually installed in some other way.
    const isHook = hookAnnotation(needed) && phasesOf(needed).length + eventsOf(needed).length > 0;
    if (!isHook || teardown.present().has(needed) || teardown.isLeftBehind(needed, this.event)) return undefined;
    return step === undefined ? 'absent' : 'late';
  }

  /** A ServiceAccount that is made for this event, and that none of its hooks runs as. */
  unusedAccount(): KubeObject | undefined {
    const used = new Set(this.hooks.filter(runsPods).map((one) => accountOf(one, this.teardown.graph).name));
    return this.hooks.find(({ groupKind, name }) => groupKind === SERVICE_ACCOUNT && !used.has(name));
  }
}

const findingOf = (
  hook: KubeObject,
  related: KubeObject,
  terms: Pick<Finding, 'severity' | 'cause' | 'title' | 'message' | 'advice'>,
): Finding[] => [findingOn(hook, 'order-hazard', { related: [related], chain: [[related, hook]], ...terms })];

function findingsOn(
  hook: KubeObject,
  run: Run,
  unused: KubeObject | undefined,
  { graph, access }: Teardown,
): Finding[] {
  const lacking = (needed: readonly KubeObject[], severity: 'error' | 'warning', outcome: string): Finding[] => {
    for (const one of needed) {
      const lack = run.lackOf(one, hook);
      if (!lack) continue;
      const { title, clause, advice } = LACKS[lack];
      const message = say`${hook} ${outcome}. It needs ${one}, which ${clause}.`;
      return findingOf(hook, one, {
        severity,
        cause: `stranded hook ${lack}`,
        title,
        message,
        advice: advice(hook, one),
      });
    }
    return [];
  };
  const isNeed = (one: Reference): boolean =>
    (isFirm(one) || one.basis === 'namespace') &&
    !one.path.includes('imagePullSecrets') &&
    !isAlwaysThere(one.address, graph);
  const needs = graph.referencesOf(hook).filter(isNeed);
  const stuck = lacking(
    needs.flatMap(({ to }) => to ?? []),
    'error',
    'will never start, so the deletion does not finish',
  );
  if (stuck.length > 0) return stuck;

  // An account outside the input may well exist, but an unused one among the hooks suggests a typo.
  const account = accountOf(hook, graph);
  if (unused && needs.some(({ to, address }) => !to && address.groupKind === SERVICE_ACCOUNT))
    return findingOf(hook, unused, {
      severity: 'warning',
      cause: 'stranded hook account',
      title: say`A hook runs as a ServiceAccount that is not in the input`,
      message: say`${hook} may never start, so that the deletion does not finish. It runs as ServiceAccount ${account.name}, which is not in the input, while no hook uses ${unused}.`,
      advice: say`Correct the ${{ code: 'serviceAccountName' }} of ${hook}.`,
    });

  // One surviving binding may be enough.
  const refusals = access()
    .bindingsOf(account)
    .map((through) => lacking(through, 'warning', 'will run without its rights, which may fail the deletion'));
  return refusals.every((one) => one.length > 0) ? (refusals[0] ?? []) : [];
}

export const strandedHook: Check = (context) => {
  const teardown = Teardown.of(context);
  return (['before', 'after'] as const).flatMap((event) => {
    const run = new Run(teardown.hooks[event], event, teardown);
    const unused = run.unusedAccount();
    return run.hooks.filter(runsPods).flatMap((hook) => findingsOn(hook, run, unused, teardown));
  });
};
