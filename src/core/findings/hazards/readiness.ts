// Finds objects that pass through a webhook or an APIService before its backend is ready.

import type { KubeObject } from '../../kube/object';
import type { StrategyName } from '../../lanes/options';
import { type Prose, say } from '../../util/prose';
import type { CheckContext } from '../context';
import type { Severity } from '../finding';
import { type Certainty, capped, DOUBTS } from './admission';
import { applierOf } from './appliers';
import { stallOf } from './blocking';
import { areAppliedApart, dryRunBatchOf } from './dryRunBatch';
import { type Gate, gatesIn, interceptedIn } from './gates';
import type { Judgement, Risk } from './hazard';
import { lockoutRisks, needsOf, ownNeedRisk } from './lockout';
import type { Positions } from './places';

const ROLES: Readonly<Record<Gate['type'], { name: string; does: string }>> = {
  admission: { name: 'webhook', does: 'sends it there to be checked' },
  conversion: { name: 'conversion webhook', does: 'sends it there to be converted to the stored version' },
  aggregation: { name: 'API server', does: 'has its kind served from there' },
};

function judge(
  needy: KubeObject,
  certainty: Certainty,
  gate: Gate,
  places: Positions,
  { assignment, graph }: CheckContext,
): Judgement | undefined {
  const { waitsFor, goesOnWith, severity, outcome, advice } = applierOf(assignment.tool);
  // An object before its webhook is never sent there. One before its CRD or APIService has another hazard.
  if (places.stepOf(needy) < places.stepOf(gate.object)) return undefined;
  const workload = places.firstOf(gate.backends);
  const backend = workload ?? gate.service;
  if (assignment.tool === 'flux' && areAppliedApart(needy, backend, graph)) return undefined;
  const last = places.stepOf(gate.service) > places.stepOf(backend) ? gate.service : backend;
  const lanesAhead = places.laneOf(needy) - places.laneOf(last);
  const isEarly = places.stepOf(needy) < places.stepOf(last);
  // Without a workload in the input, nothing says that the Service's Pods are new.
  const waits =
    !isEarly && (!workload || ((assignment.awaits?.(needy, workload) ?? lanesAhead > 0) && waitsFor(workload)));
  if (waits === true) return undefined;
  const isStuck = {
    everything: assignment.awaits?.(last, needy) ?? false,
    'its lane': lanesAhead < 0,
    nothing: isEarly,
    'nothing of its lane': isEarly || (lanesAhead === 0 && places.laneOf(gate.object) < places.laneOf(needy)),
  }[goesOnWith];
  const { name, does } = ROLES[gate.type];
  const [level, follows]: [Severity, Prose] = waits
    ? ['note', say`That is waited for only with ${{ code: waits.flag }}.`]
    : isStuck
      ? ['error', say`The refusal stops the apply before ${last} is created, so trying again does not help.`]
      : [severity, [outcome]];
  return {
    severity: capped(level, certainty),
    cause: `not ready ${backend.id} ${gate.type} ${capped(level, certainty)}`,
    related: [backend, gate.object],
    title: say`Objects are created before their ${name} in ${backend} is ready`,
    message: () =>
      say`${needy} is refused until ${backend} is ready, since ${gate.object} ${does}. ${follows}${DOUBTS[certainty]}`,
    advice: () => (waits ? say`Install with ${{ code: waits.flag }}.` : advice(needy, backend, graph)),
  };
}

/** The kind is not served until its APIService exists, like a kind that a controller defines. */
function unservedRisks(
  from: KubeObject,
  { object: to, backends }: Gate,
  { graph, assignment }: CheckContext,
  lanes: StrategyName,
): Risk[] {
  if (lanes === 'flux' && areAppliedApart(from, to, graph)) return [];
  const dryRunBatch = dryRunBatchOf({ from, basis: 'definer' }, to, lanes);
  const outcome = 'The API server knows that kind only once the APIService is available.';
  const advice = applierOf(assignment.tool).advice(from, backends[0] ?? to, graph);
  // Sorting the APIService first would not make its backend ready.
  return [{ from, to, path: 'apiVersion', severity: 'error', outcome, dryRunBatch, advice, needsWait: true }];
}

/** A tool that waits for an APIService stalls if the backend comes later. */
function stalledRisks({ type, object, path, backends: [to, ...others] }: Gate, lanes: StrategyName): Risk[] {
  const outcome = stallOf(object, lanes);
  if (!outcome || type !== 'aggregation' || !to || others.length > 0) return [];
  return [{ from: object, to, path, severity: 'error', outcome, onlyAcrossLanes: true }];
}

export function readinessRisks(context: CheckContext, lanes: StrategyName): Risk[] {
  const gates = gatesIn(context);
  const interceptedBy = interceptedIn(context);
  const risksAt = (gate: Gate): Risk[] => {
    const needs = needsOf(gate, context);
    return interceptedBy(gate).flatMap(([from, certainty]): Risk[] => {
      if (gate.type === 'admission' && needs.has(from)) return [ownNeedRisk(gate, from, certainty)];
      const unready: Risk = {
        from,
        judge: (places) => judge(from, certainty, gate, places, context),
      };
      return [unready, ...(gate.type === 'aggregation' ? unservedRisks(from, gate, context, lanes) : [])];
    });
  };
  return [
    ...gates.flatMap(risksAt),
    ...gates.flatMap((gate) => stalledRisks(gate, lanes)),
    ...lockoutRisks(gates, context),
  ];
}
