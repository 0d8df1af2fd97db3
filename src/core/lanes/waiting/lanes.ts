// What kapp and cli-utils share: lanes, reasons, edges and faults, all from who waits for whom.

import { describeChain } from '../../graph/chain';
import type { Graph } from '../../graph/graph';
import type { Link } from '../../graph/link';
import type { KubeObject } from '../../kube/object';
import { append, groupBy, lazy, sortedBy } from '../../util/collections';
import { listed, type Prose, say } from '../../util/prose';
import type { Assignment, Lane } from '../assignment';
import type { AnnotationFault } from './wait';
import type { WaitGraph, WaitStep } from './waitGraph';

/** A rule on a larger group is drawn to only this many members, and to the one that sets the level. */
const DRAWN_MEMBERS = 8;

export type WaitingAssignment = Assignment & { waiting: WaitGraph };

export interface Wording {
  /** As in "Stage 2". */
  lane: string;
  /** Advice on making the object wait for another. */
  toDelay(object: KubeObject, other: KubeObject): Prose;
  /** Advice on removing a wait. */
  toLift(step: WaitStep): Prose;
}

const linkOf = ({ to, ground }: WaitStep): Link => ({ to, type: 'reference', evidence: ground.evidence });

/** One lane for each level that has any of these members. */
export function waitingLanes(
  waiting: WaitGraph,
  members: readonly KubeObject[],
  wording: Wording,
): Pick<Assignment, 'lanes' | 'explain' | 'refuse'> {
  const lanes = [...groupBy(members, (object) => waiting.levelOf(object))]
    .sort(([a], [b]) => a - b)
    .map(([, own], at): Lane => ({ name: `${wording.lane} ${at + 1}`, members: own }));
  const decisiveLink = (object: KubeObject): Link | undefined => {
    const step = waiting.decisiveOf(object);
    return step && linkOf(step);
  };
  return {
    lanes,
    explain(object, lane) {
      const start = say`It is in ${{ strong: lanes[lane]?.name.toLowerCase() ?? '' }}`;
      const onward = waiting.onwardOf(object);
      if (onward) return [say`${start} only for show: it is in a cycle, in which it waits for ${onward.to}.`];
      const step = waiting.decisiveOf(object);
      return [
        step ? say`${start}, after ${step.to}, because ${step.ground.because}.` : say`${start}, and waits for nothing.`,
      ];
    },
    refuse(object, from, to) {
      const step = waiting.onwardOf(object) ?? waiting.decisiveOf(object);
      if (step && to < from)
        return [say`It comes after what it waits for:`, describeChain(object, decisiveLink), wording.toLift(step)];
      const other = lanes[to - 1]?.members.find((one) => one !== object);
      return [
        say`An object starts as early as its waits allow.`,
        other ? wording.toDelay(object, other) : say`To put it later, let it wait for an object that comes later.`,
      ];
    },
  };
}

/** The edges to draw: references, declared waits and the wait that sets the level. Each points to what is needed. */
export function waitingLinks(graph: Graph, waiting: WaitGraph, isOfDeleting = false): Assignment['linksOf'] {
  const drawn = lazy(() => {
    const links = new Map<KubeObject, Link[]>();
    const draw = (later: KubeObject, { to, ground }: WaitStep): void =>
      append(links, isOfDeleting ? to : later, linkOf({ to: isOfDeleting ? later : to, ground }));
    for (const { object, order, others, ground } of waiting.waits) {
      for (const other of ground.source === 'tool' ? [] : others.slice(0, DRAWN_MEMBERS)) {
        if (order === 'after') draw(object, { to: other, ground });
        else draw(other, { to: object, ground });
      }
    }
    for (const object of waiting.objects) {
      const step = waiting.decisiveOf(object);
      if (step) draw(object, step);
    }
    return links;
  });
  return (object) => {
    const byTarget = groupBy([...(drawn().get(object) ?? []), ...graph.linksOf(object)], ({ to }) => to);
    return Array.from(byTarget.values(), ([first]) => first);
  };
}

/** `outcome` says what the tool does when it finds a cycle. */
export function cycleFaults(waiting: WaitGraph, outcome: Prose, { toLift }: Wording): AnnotationFault[] {
  return waiting.cycles.flatMap((members) => {
    const cycle = sortedBy(members, ({ id }) => id);
    const title =
      cycle.length > 1 ? say`${listed(cycle, 3)} wait for each other` : say`${listed(cycle)} waits for itself`;
    const steps = cycle.flatMap((object) => {
      const step = waiting.onwardOf(object);
      return step ? { object, ...step } : [];
    });
    const declared = steps.find(({ ground }) => ground.source !== 'tool');
    return steps.map(({ object, to, ground }) => ({
      object,
      cause: `cycle ${cycle[0]?.id}`,
      related: [to],
      title,
      message: say`${outcome} ${object} waits for ${to === object ? 'itself' : to}, because ${ground.because}${to === object ? '' : ', and that leads back to it'}.`,
      advice: toLift(ground.source === 'tool' && declared ? declared : { to, ground }),
    }));
  });
}
