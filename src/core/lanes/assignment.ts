import type { Assumption } from '../clusterctl/assumptions';
import type { Move } from '../clusterctl/move';
import type { Graph } from '../graph/graph';
import type { Inventory } from '../graph/inventory';
import type { Link } from '../graph/link';
import type { KubeObject } from '../kube/object';
import type { Prose } from '../util/prose';
import type { LaneOptions } from './options';
import type { ToolName } from './tools';
import type { AnnotationFault } from './waiting/wait';
import type { WaitGraph } from './waiting/waitGraph';

export interface Lane {
  /** Unique within the plan. */
  name: string;
  /** In input order. A hook can be in several lanes. */
  members: readonly KubeObject[];
  /** Set if the tool sorts this lane itself, and ignores a KindOrder. */
  fixed?: { by: 'input' | 'name'; why: Prose };
  /** The tool starts on all members at once, so their order does not matter. */
  isConcurrent?: true;
  /** In a deletion, marks a lane of hooks, which the tool creates and runs. */
  creates?: true;
  /** Applied one after another, after sorting. */
  pulls?: readonly Pulls[];
}

/** Objects that the tool moves forward to just before their first user. */
export interface Pulls {
  neededBy(user: KubeObject): KubeObject | undefined;
  /** Objects pulled in from a later lane. They go just before their first user, even if they sort earlier. */
  arrivals: ReadonlySet<KubeObject>;
}

export interface Exclusion {
  object: KubeObject;
  /** A word or two for the card. */
  label: string;
  /** The object is left out by mistake, not by design. */
  unexpected: boolean;
  /** A deletion has nothing to keep, since the tool never creates the object, or removes it in some other way. */
  isAbsent?: true;
  reason(): Prose;
  remedy?(): Prose;
}

/** What goes in which lane, and why. Lanes are numbered from 0. */
export interface Assignment {
  graph: Graph;
  lanes: readonly Lane[];
  excluded: readonly Exclusion[];
  assumptions: readonly Assumption[];
  /** The edges to draw from an object. */
  linksOf(object: KubeObject): readonly Link[];
  explain(object: KubeObject, lane: number): Prose[];
  /** Why the object cannot be dragged from its lane to another. */
  refuse(object: KubeObject, from: number, to: number): Prose[];
  move?: Move;
  /** The tool that applies the objects. Absent for a move and for dependency levels. */
  tool?: ToolName;
  /** The lanes are in the order of deleting, and `excluded` is what stays. */
  deletes?: true;
  /** For the delete step of a move: the whole move, which is what the checks look at. */
  whole?: Assignment;
  /** For a tool that does not wait for whole lanes: whether it finishes `earlier` before it starts on `later`. */
  awaits?(later: KubeObject, earlier: KubeObject): boolean;
  /** For a tool that orders by declared dependencies: their graph, and what is wrong with them. */
  waiting?: WaitGraph;
  faults?: readonly AnnotationFault[];
}

export interface AssignOptions extends LaneOptions {
  /** The kinds of Flux's custom stage. */
  stage?: readonly { group?: string; kind?: string }[];
}

export interface Strategy {
  /** What this tool calls one lane. */
  laneWord: string;
  /** As in "79 move". */
  verb: string;
  excludedLane: string;
  /** One line for the top of the canvas. */
  caveat: string;
  assign(inventory: Inventory, options: AssignOptions, tool?: ToolName): Assignment;
}
