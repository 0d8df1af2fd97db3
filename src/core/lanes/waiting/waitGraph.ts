import type { KubeObject } from '../../kube/object';
import { cached } from '../../util/collections';
import { components } from '../../util/components';
import type { Ground, Wait } from './wait';

/** What an object waits for, and why. */
export interface WaitStep {
  to: KubeObject;
  ground: Ground;
}

interface Edge {
  node: Node;
  /** Absent between a group and its members. */
  ground?: Ground;
}

/** An object, or the start or the end of a group. */
interface Node {
  id: number;
  object?: KubeObject;
  /** The edges to what this node waits for. */
  edges: Edge[];
  level: number;
  /** The index of the node's strongly connected component. */
  knot: number;
  /** The edge that sets its level. */
  decisive?: Edge;
  /** An edge that stays inside its cycle. */
  onward?: Edge;
}

/** `awaits` caches everything reachable from a node with more edges than this. */
const WIDE = 16;

const levelAfter = ({ level, object }: Node): number => (object ? level + 1 : level);
const isDeclared = ({ ground }: Partial<WaitStep>): boolean => ground !== undefined && ground.source !== 'tool';

function stepAlong(edge: Edge | undefined, next: 'decisive' | 'onward'): Partial<WaitStep> {
  const beyond = edge?.node.object ? undefined : edge?.node[next];
  return { to: (beyond ?? edge)?.node.object, ground: edge?.ground ?? beyond?.ground };
}

/** Between edges to one level, a declared wait explains more. Ids break ties, so the input's order does not matter. */
function outranks(edge: Edge, best: Edge): boolean {
  const ahead = levelAfter(edge.node) - levelAfter(best.node);
  if (ahead !== 0) return ahead > 0;
  const [ours, theirs] = [stepAlong(edge, 'decisive'), stepAlong(best, 'decisive')];
  return isDeclared(ours) === isDeclared(theirs) ? (ours.to?.id ?? '') < (theirs.to?.id ?? '') : isDeclared(ours);
}

/** Who waits for whom. Each object is one level after the last that it waits for, and a cycle shares a level. */
export class WaitGraph {
  /** The objects of each cycle. */
  readonly cycles: KubeObject[][] = [];
  private readonly nodes: Node[] = [];
  private readonly byIndex: (Node | undefined)[] = [];
  /** The strongly connected components, each after all that it waits for. */
  private readonly knots: Node[][];
  private readonly closures = new Map<Node, Uint8Array>();

  constructor(
    readonly objects: readonly KubeObject[],
    readonly waits: readonly Wait[],
  ) {
    for (const object of objects) this.nodeOf(object);
    const hubs = { before: new Map<Wait['others'], Node>(), after: new Map<Wait['others'], Node>() };
    for (const { object, order, others, ground } of waits) {
      const [first] = others;
      if (!first) continue;
      const own = this.nodeOf(object);
      const other =
        others.length === 1 ? this.nodeOf(first) : cached(hubs[order], others, () => this.hubOf(others, order));
      if (order === 'after') own.edges.push({ node: other, ground });
      else other.edges.push({ node: own, ground });
    }
    this.knots = components(this.nodes, ({ edges }) => edges.map(({ node }) => node));
    for (const [at, knot] of this.knots.entries()) this.place(knot, at);
  }

  levelOf(object: KubeObject): number {
    return this.byIndex[object.index]?.level ?? 0;
  }

  /** The wait that sets the object's level. */
  decisiveOf(object: KubeObject): WaitStep | undefined {
    return this.stepFrom(object, 'decisive');
  }

  /** For an object in a cycle: a wait that leads back to it. */
  onwardOf(object: KubeObject): WaitStep | undefined {
    return this.stepFrom(object, 'onward');
  }

  /** Whether `later` waits for `earlier`, directly or through others. */
  awaits(later: KubeObject, earlier: KubeObject): boolean {
    const [start, goal] = [this.byIndex[later.index], this.byIndex[earlier.index]];
    if (!start || !goal) return false;
    if (start.level <= goal.level) return start.knot === goal.knot && start.onward !== undefined;
    const met = new Set([start]);
    for (const one of met) {
      if (one.edges.length <= WIDE) {
        for (const { node } of one.edges) if (node.level >= goal.level) met.add(node);
        if (met.has(goal)) return true;
      } else if (cached(this.closures, one, () => this.closureOf(one))[goal.id]) return true;
    }
    return false;
  }

  /** For each object, the least value among itself and all that wait for it. */
  leastAbove(numberOf: (object: KubeObject) => number): (object: KubeObject) => number {
    const values = this.nodes.map(({ object }) => (object ? numberOf(object) : Number.POSITIVE_INFINITY));
    const at = ({ id }: Node): number => values[id] ?? Number.POSITIVE_INFINITY;
    for (const knot of this.knots.toReversed()) {
      const least = knot.reduce((value, node) => Math.min(value, at(node)), Number.POSITIVE_INFINITY);
      for (const { edges } of knot) for (const { node } of edges) values[node.id] = Math.min(at(node), least);
    }
    return (object) => {
      const node = this.byIndex[object.index];
      return node ? at(node) : numberOf(object);
    };
  }

  private added(object?: KubeObject): Node {
    const node = { id: this.nodes.length, object, edges: [], level: 0, knot: -1 };
    this.nodes.push(node);
    return node;
  }

  private nodeOf(object: KubeObject): Node {
    const node = this.byIndex[object.index] ?? this.added(object);
    this.byIndex[object.index] = node;
    return node;
  }

  private hubOf(members: readonly KubeObject[], order: Wait['order']): Node {
    const hub = this.added();
    for (const member of members) {
      if (order === 'after') hub.edges.push({ node: this.nodeOf(member) });
      else this.nodeOf(member).edges.push({ node: hub });
    }
    return hub;
  }

  private place(knot: readonly Node[], at: number): void {
    for (const node of knot) node.knot = at;
    let level = 0;
    for (const node of knot) {
      for (const edge of node.edges) {
        if (edge.node.knot === at) node.onward ??= edge;
        else if (!node.decisive || outranks(edge, node.decisive)) node.decisive = edge;
      }
      if (node.decisive) level = Math.max(level, levelAfter(node.decisive.node));
    }
    for (const node of knot) node.level = level;
    if (knot[0]?.onward) this.cycles.push(knot.flatMap(({ object }) => object ?? []));
  }

  private stepFrom(object: KubeObject, next: 'decisive' | 'onward'): WaitStep | undefined {
    const { to, ground } = stepAlong(this.byIndex[object.index]?.[next], next);
    return to && ground && { to, ground };
  }

  private closureOf(start: Node): Uint8Array {
    const isMet = new Uint8Array(this.nodes.length);
    const pending = [start];
    for (const { edges } of pending) {
      for (const { node } of edges) {
        if (!isMet[node.id]) pending.push(node);
        isMet[node.id] = 1;
      }
    }
    return isMet;
  }
}
