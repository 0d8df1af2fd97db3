// Finds webhooks and APIServices that are still registered after their backend is deleted.

import { CRD, NAMESPACE } from '../../kube/kinds';
import { type KubeObject, splitGroupKind } from '../../kube/object';
import { cached, groupBy, lazy } from '../../util/collections';
import { listAt, textAt } from '../../util/json';
import { type Prose, say } from '../../util/prose';
import type { Check } from '../context';
import { type Finding, findingOn, type Severity } from '../finding';
import { type Certainty, capped, DOUBTS } from '../hazards/admission';
import { type Gate, gatesIn, interceptedIn } from '../hazards/gates';
import type { Controllers } from './controllers';
import { type DeletionHazard, type DeletionRisk, deletionFinding } from './hazard';
import { type CleanUpNeed, HANGS, type NeedTerms, needOf, outliving } from './need';
import { keeping, removerOf } from './removers';
import { Teardown } from './teardown';
import type { Timeline } from './timeline';

/** An object that cannot be deleted while the gate has no backend. */
interface Victim {
  object: KubeObject;
  /** True if the tool's delete is refused. False if a controller's request is, which it retries. */
  isRefused: boolean;
  certainty: Certainty;
}

const gatesOf = (teardown: Teardown): Gate[] => gatesIn(teardown.context, teardown.present());

/** What the gate needs. Its workloads count only if all of them are deleted. */
function backendOf({ service, backends }: Gate, teardown: Teardown): KubeObject[] {
  return [service, ...(backends.every((one) => teardown.takersOf(one).length > 0) ? backends : [])];
}

/** Many CRDs share one conversion webhook. */
const titleOf = ({ type, object, service }: Gate): Prose =>
  type === 'conversion'
    ? say`CRDs outlive their conversion webhook behind ${service}`
    : say`${object} outlives its backend, and blocks the deletion`;
const causeOf = ({ type, object, service }: Gate): string => `gate ${(type === 'conversion' ? service : object).id}`;

function whyOf({ type, object }: Gate, { isRefused, certainty }: Omit<Victim, 'object'>): Prose {
  if (type === 'conversion')
    return say`${object} stores another version, so each request needs its conversion webhook.`;
  if (type === 'aggregation')
    return isRefused
      ? say`${object} serves its kind.`
      : say`A Namespace is emptied only while every API answers, and ${object} is one.`;
  return say`${object} fails closed, and intercepts ${isRefused ? 'its deletion' : 'the update that removes its finalizer'}.${DOUBTS[certainty]}`;
}

const outcomeOf = (isRefused: boolean): string => (isRefused ? 'not be deleted' : HANGS);

/** If the gate stays to the end, each victim needs the backend like any other dependency. */
function lastingRisks(gate: Gate, victims: readonly Victim[], teardown: Teardown): DeletionRisk[] {
  const needs = new Map<string, CleanUpNeed[]>();
  return victims.flatMap(({ object, isRefused, certainty }) => {
    const terms: NeedTerms = {
      cause: causeOf(gate),
      title: titleOf(gate),
      severity: capped('error', certainty),
      outcome: outcomeOf(isRefused),
      why: (needed) => say`${whyOf(gate, { isRefused, certainty })} Nothing answers that without ${needed}.`,
      until: isRefused ? 'asked' : 'gone',
      subject: gate.object,
    };
    const shared = cached(needs, `${isRefused} ${certainty}`, () => [
      needOf(backendOf(gate, teardown), terms, teardown),
    ]);
    return outliving(object, shared, teardown);
  });
}

/** A gate that is deleted too blocks only the deletions between its backend's and its own. */
function gapRisk(gate: Gate, victims: readonly Victim[], teardown: Teardown): DeletionRisk {
  const takers = backendOf(gate, teardown).flatMap((one) => teardown.takersOf(one));
  const remover = removerOf(teardown.context.assignment.tool);
  const to = gate.object;
  const starters = victims.map(({ object, isRefused }) =>
    isRefused && teardown.deleted.has(object) ? [object] : teardown.startersOf(object),
  );
  return {
    hazardIn(timeline: Timeline): DeletionHazard | undefined {
      const from = timeline.earliest(takers.filter((one) => timeline.precedes(one, to)));
      if (!from) return undefined;
      const blocked = victims.flatMap((victim, at) => {
        const own = starters[at] ?? [];
        const isSafe = own.some((one) =>
          victim.isRefused ? timeline.precedes(one, from) : timeline.awaits(from, one),
        );
        const isStuck = own.some((one) => timeline.awaits(to, one));
        const isLeft = victim.isRefused && own.some((one) => one !== from && timeline.precedes(one, to));
        if (isSafe || !(isStuck || (isLeft && !remover.retries))) return [];
        const isCertain = own.every((one) => takers.includes(one) || timeline.precedes(from, one));
        return [{ ...victim, isStuck, severity: capped(isCertain ? 'error' : 'warning', victim.certainty) }];
      });
      const worst =
        blocked.find(({ severity }) => severity === 'error') ??
        blocked.find(({ severity }) => severity === 'warning') ??
        blocked[0];
      if (!worst) return undefined;
      const findingOf = (object: KubeObject, victim: typeof worst): Finding => {
        const end = victim.isStuck ? 'only once that is gone, which is never' : 'later, so it takes a second run';
        return deletionFinding(object, {
          severity: victim.severity,
          cause: causeOf(gate),
          related: [gate.service, from],
          title: titleOf(gate),
          message: say`${victim.object} ${victim.severity === 'error' ? 'will' : 'may'} ${outcomeOf(victim.isRefused)}. ${whyOf(gate, victim)} Its backend goes with ${from}, and ${to} is deleted ${end}.`,
          hazard: 'early',
          advice: remover.advice(to, from),
        });
      };
      return {
        from,
        to,
        isCurable: timeline.areSorted(from, to),
        isAvoided: false,
        findings: lazy(() => [findingOf(to, worst), ...blocked.map((one) => findingOf(one.object, one))]),
      };
    },
  };
}

export function gateRisks(teardown: Teardown, controllers: Controllers): DeletionRisk[] {
  const { context } = teardown;
  const going = lazy(() => teardown.present().objects.filter((one) => teardown.takersOf(one).length > 0));
  const deletes = lazy(() => interceptedIn(context, going(), 'DELETE'));
  const updates = lazy(() =>
    interceptedIn(
      context,
      going().filter((one) => controllers.hasFinalizer(one)),
      'UPDATE',
    ),
  );
  const victimsOf = (gate: Gate): Victim[] => {
    const held: [KubeObject, Certainty][] =
      gate.type === 'aggregation'
        ? teardown.ofKinds([NAMESPACE]).flatMap((one) => (teardown.deleted.has(one) ? [[one, 'surely']] : []))
        : updates()(gate);
    return [
      ...deletes()(gate).map(([object, certainty]) => ({ object, certainty, isRefused: true })),
      ...held.map(([object, certainty]) => ({ object, certainty, isRefused: false })),
    ];
  };
  return gatesOf(teardown).flatMap((gate) => {
    const victims = backendOf(gate, teardown).some((one) => teardown.takersOf(one).length > 0) ? victimsOf(gate) : [];
    if (victims.length === 0) return [];
    // A CRD goes only after its objects.
    const lasts = gate.type === 'conversion' || !teardown.deleted.has(gate.object);
    return lasts ? lastingRisks(gate, victims, teardown) : [gapRisk(gate, victims, teardown)];
  });
}

/** The harm of a gate that stays without its backend, as a severity and a clause. */
function harmOf({ type, object, webhook }: Gate, teardown: Teardown): [Severity, string] {
  if (type === 'aggregation') return ['error', 'no Namespace of the cluster can be deleted'];
  if (type === 'conversion') {
    const defined = teardown.kept.objects.some(({ groupKind }) => teardown.graph.inventory.crdOf(groupKind) === object);
    return [
      defined ? 'warning' : 'note',
      'any object of its kind that is left can be neither read nor deleted in another version',
    ];
  }
  const gone = new Set(
    teardown.ofKinds([CRD]).flatMap((one) => (teardown.deleted.has(one) ? splitGroupKind(one.name).group : [])),
  );
  const groups = listAt(webhook, 'rules').flatMap((rule) => listAt(rule, 'apiGroups'));
  return groups.every((group) => gone.has(textAt(group)))
    ? ['warning', 'it refuses its kinds when they are next installed']
    : ['error', 'every request that it intercepts is refused'];
}

export const abandonedGate: Check = (context) => {
  const teardown = Teardown.of(context);
  const remover = removerOf(context.assignment.tool);
  const kept = teardown.kept.size > 0 ? gatesOf(teardown).filter(({ object }) => teardown.kept.has(object)) : [];
  const found = kept.flatMap((gate): Finding[] => {
    const lost = backendOf(gate, teardown).find((one) => teardown.takersOf(one).length > 0);
    if (!lost) return [];
    const { object } = gate;
    const [severity, harm] = harmOf(gate, teardown);
    const isConversion = gate.type === 'conversion';
    return [
      findingOn(object, 'order-hazard', {
        severity,
        related: [lost],
        chain: [[lost, object]],
        cause: causeOf(gate),
        title: titleOf(gate),
        message: say`${object} stays for good, while ${lost} behind it is deleted. From then on, ${harm}.`,
        advice: isConversion
          ? say`Delete all objects of that kind first, and then ${object} by hand.`
          : say`Let the tool delete ${object}, as an ordinary manifest, or delete it by hand first. ${keeping(remover, say`Or keep ${lost} and the rest of its backend`)}`,
      }),
    ];
  });
  // A configuration often has several webhooks.
  return Array.from(
    groupBy(found, ({ object }) => object).values(),
    (same) => same.find(({ severity }) => severity === 'error') ?? same[0],
  );
};
