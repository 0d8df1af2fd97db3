// A webhook that fails closed, and intercepts what its own backend needs in order to start.

import { type KubeObject, splitGroupKind } from '../../kube/object';
import { components } from '../../util/components';
import { say } from '../../util/prose';
import { type CheckContext, isFirm } from '../context';
import { type Certainty, type Create, capped, DOUBTS, hasRuleFor, intercepts } from './admission';
import { applierOf } from './appliers';
import { type Gate, podLabelsOf } from './gates';
import type { Judgement, OrderRisk, WaitRisk } from './hazard';
import type { Positions } from './places';

type Made = Pick<Create, 'groupKind' | 'resource' | 'controller'>;

const podsBy = (controller: string): Made => ({ groupKind: 'Pod', resource: 'pods', controller });
const revisionsBy = (controller: string): Made => ({
  groupKind: 'ControllerRevision.apps',
  resource: 'controllerrevisions',
  controller,
});

/** What controllers create for each kind, after the tool has moved on. */
const MADE_LATER: Readonly<Record<string, readonly Made[]>> = {
  'Deployment.apps': [
    podsBy('replicaset-controller'),
    { groupKind: 'ReplicaSet.apps', resource: 'replicasets', controller: 'deployment-controller' },
  ],
  'ReplicaSet.apps': [podsBy('replicaset-controller')],
  ReplicationController: [podsBy('replication-controller')],
  'StatefulSet.apps': [podsBy('statefulset-controller'), revisionsBy('statefulset-controller')],
  'DaemonSet.apps': [podsBy('daemon-set-controller'), revisionsBy('daemon-set-controller')],
};
const BINDING: Made = { groupKind: 'Binding', resource: 'pods/binding' };

/** The planned objects without which the backend does not answer. */
export function needsOf({ service, backends }: Gate, { graph }: CheckContext): Set<KubeObject> {
  const read = graph
    .referencesAmong(backends, (one) => isFirm(one) || one.basis === 'namespace')
    .flatMap(({ to, address }) => to ?? graph.producerOf(address) ?? []);
  return new Set([service, ...backends, ...read]);
}

/** The tool creates the backend's needs itself, so it is enough that they come before the webhook. */
export function ownNeedRisk({ object, path }: Gate, to: KubeObject, certainty: Certainty): OrderRisk {
  const outcome = `The webhook intercepts that too, and nothing answers it yet, so it is refused.${DOUBTS[certainty]}`;
  return { from: object, to, path, severity: capped('warning', certainty), outcome };
}

function createsFor(backend: KubeObject, { namespace }: Gate): Create[] {
  const made = (MADE_LATER[backend.groupKind] ?? []).map((one) => ({ ...one, labels: podLabelsOf(backend) }));
  return [...made, { ...BINDING, labels: {} }].map((one) => ({ ...one, version: 'v1', namespace }));
}

interface Block {
  by: Gate;
  backend: KubeObject;
  create: Create;
  certainty: Certainty;
}

/** How the webhook `by` keeps every backend of `gate` from starting. The two may be the same. */
function blockOf(gate: Gate, by: Gate, context: CheckContext): Block | undefined {
  // Skip owned backends, such as a Deployment's Pods in a dump, since their owner creates them again.
  const blocks = gate.backends
    .filter((backend) => context.ownersOf(backend).length === 0)
    .map((backend) =>
      createsFor(backend, gate).flatMap((create): Block[] => {
        const certainty = intercepts(by.webhook, create, context);
        return certainty ? [{ by, backend, create, certainty }] : [];
      }),
    );
  return blocks.every((some) => some.length > 0) ? blocks[0]?.[0] : undefined;
}

function judge(
  gate: Gate,
  { by, backend, create, certainty }: Block,
  places: Positions,
  { assignment: { tool, awaits } }: CheckContext,
): Judgement {
  const isAhead = awaits?.(by.object, backend) ?? places.laneOf(backend) < places.laneOf(by.object);
  const isAwaited = isAhead && tool !== undefined && applierOf(tool).waitsFor(backend) === true;
  const made = `${splitGroupKind(create.groupKind).kind}s`;
  const isOwn = by.service === gate.service;
  const severity = isAwaited ? 'note' : capped('warning', certainty);
  const cause = isOwn
    ? say`${by.object} fails closed, and intercepts the ${made} of ${backend}, which is its own backend.`
    : say`${by.object} fails closed, and intercepts the ${made} of ${backend}, the backend of ${gate.object}. Its own backend waits for that webhook in turn.`;
  const when = isAwaited
    ? 'The first install gets through, since the backend is waited for. Once all its Pods are gone, no new one can start.'
    : 'Those are created later, by controllers, so an earlier place in the order only wins a race. If the webhook is there first, or all the Pods are ever gone, none can start.';
  return {
    severity,
    cause: `lockout ${gate.service.id} ${severity}`,
    related: isOwn ? [backend] : [backend, by.object],
    title: say`A webhook can keep ${backend}, ${isOwn ? 'its own' : "another's"} backend, from starting`,
    message: () => say`${cause} ${when}${DOUBTS[certainty]}`,
    advice: () =>
      say`In ${by.object}, leave namespace ${gate.namespace} out with a ${{ code: 'namespaceSelector' }} on ${{ code: 'kubernetes.io/metadata.name' }}, or those Pods with an ${{ code: 'objectSelector' }}.`,
  };
}

/** Finds cycles of webhooks that block each other's backends. Usually one webhook blocks its own. */
export function lockoutRisks(gates: readonly Gate[], context: CheckContext): WaitRisk[] {
  const made = [...Object.values(MADE_LATER).flat(), BINDING];
  const blockers = gates.filter(({ webhook, namespace }) =>
    made.some((one) => hasRuleFor(webhook, { ...one, version: 'v1', namespace, labels: {} })),
  );
  const blocks = new Map(blockers.map((gate) => [gate, blockers.flatMap((by) => blockOf(gate, by, context) ?? [])]));
  return components(blockers, (gate) => blocks.get(gate)?.map(({ by }) => by) ?? []).flatMap((ring) => {
    const members = new Set(ring);
    const own = (gate: Gate): Block | undefined => blocks.get(gate)?.find(({ by }) => by === gate);
    // If a webhook in the cycle blocks itself, blame only that one.
    const locked = ring.some(own) ? ring.filter(own) : ring;
    return locked.flatMap((gate): WaitRisk[] => {
      const block = own(gate) ?? blocks.get(gate)?.find(({ by }) => members.has(by));
      return block ? [{ from: gate.object, judge: (places) => judge(gate, block, places, context) }] : [];
    });
  });
}
