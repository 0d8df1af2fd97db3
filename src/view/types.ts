// What crosses from the engine to a screen. All of it is plain data, and none of it grows with the number of objects.

import type { ExportView } from '../core/analysis/exports';
import type { InputSummary, KindCount } from '../core/analysis/input';
import type { MixUp } from '../core/analysis/mixUp';
import type { ShareView } from '../core/analysis/sharing';
import type { Assumption } from '../core/clusterctl/assumptions';
import type { NamespaceChoice } from '../core/clusterctl/namespace';
import type { FormatName } from '../core/export/formats';
import type { Code, Finding, Fix, Severity } from '../core/findings/finding';
import type { Fate } from '../core/findings/review';
import type { Verdict } from '../core/findings/verdict';
import type { Link } from '../core/graph/link';
import type { Variable } from '../core/input/placeholders';
import type { Problem } from '../core/kube/object';
import type { StrategyName } from '../core/lanes/options';
import type { MutatorFailure } from '../core/mutate/run';
import type { Drop } from '../core/order/drop';
import type { FullOrder } from '../core/order/kindOrder';
import type { RuleUsage } from '../core/order/usage';
import type { Comparison } from '../core/plan/compare';
import type { Moment, Place } from '../core/target/comparison';
import type { MoveDescription, OwnFiles } from '../core/target/description';
import type { Prose } from '../core/util/prose';
import type { Resolved, Settings } from '../core/workspace/settings';

export type { Assumed } from '../core/clusterctl/assumed';
export type { AssumptionControl } from '../core/clusterctl/assumptions';
export type { ComparedRow } from '../core/plan/compare';
export type { CrdLabels, References } from '../core/providers/format';
export type {
  Assumption,
  ExportView,
  Fate,
  Fix,
  FormatName,
  InputSummary,
  KindCount,
  MixUp,
  OwnFiles,
  Place,
  Problem,
  Prose,
  Settings,
  Severity,
  ShareView,
  StrategyName,
};

export interface ViewRequest {
  /** In the order they were loaded. The engine drops any other input. */
  inputIds: readonly string[];
  /** The inputs that come from the target cluster. */
  targetIds?: readonly string[];
  settings: Settings;
  /** The `foldKey` of each open stack. */
  unfolded: readonly string[];
  /** The id of an object that its open stack has to show, however deep in the stack it is. */
  openAt?: string;
  /** The id of the Cluster to filter to. */
  cluster?: string;
}

export interface CardView {
  /** The lane's name and the first object's id, so that the id survives a change of rules. */
  id: string;
  /** `member` is one object of an open stack; `more` stands for the objects beyond a limit. */
  type: 'object' | 'stack' | 'member' | 'more';
  lane: number;
  /** The position of the first object in the lane, from 0. */
  offset: number;
  /** Does not count objects that a filter hides. */
  count: number;
  /** The card's range in the unfiltered lane, with the hidden ends of its stack. `end` is exclusive. */
  start: number;
  end: number;
  /** The position of the first object in the whole plan, from 1. Undefined for excluded objects. */
  step: number | undefined;
  lastStep: number | undefined;
  objectId: string;
  kind: string;
  group: string;
  names: string;
  weight: number;
  /** The key of the rule that gives the weight. */
  rule: string | undefined;
  /** What sets this card apart from another of its kind in the lane. */
  qualifier: string | undefined;
  foldKey: string;
  /** The offset at which its stack starts. */
  stackOffset: number;
  /** True for a folded stack, and for the first shown member of an open one. */
  hasFoldButton: boolean;
  /** How many of its objects the source keeps a copy of, and how many end up in neither cluster. */
  kept: number;
  lost: number;
  /** How many of its objects the mutators change. */
  changed: number;
  /** Where its objects are. Empty without a target. */
  places: Places;
  /** Where every object is if all is well: the source before a move, and the target after it. */
  usualPlace: Place;
  /** The worst finding among the card's objects. */
  finding: { severity: Severity; label: string } | undefined;
  /** Why it is left out, in a word. */
  exclusion: { label: string; unexpected: boolean } | undefined;
}

export type Places = Partial<Record<Place, number>>;

export interface SideView {
  /** The file of its first object. */
  file: string | undefined;
  /** In milliseconds since 1970, if its dump says. */
  dumpedAt: number | undefined;
}

export interface TargetView {
  moment: Moment;
  /** Counts the planned objects. */
  places: Places;
  /** After a move that brought only some of the Clusters, their names. */
  arrivedClusters: string[] | undefined;
  /** The most urgent problem: both clusters run one Cluster, or a move is half done. */
  emergency: (ProblemPlace & { code: Code; title: Prose; message: Prose }) | undefined;
}

export interface LaneView {
  name: string;
  count: number;
  /** How many of those a filter hides. */
  hidden: number;
  isExcluded: boolean;
  /** Marks the first lane if it holds the excluded objects that have an error or a warning. */
  isAtRisk: boolean;
  cards: CardView[];
}

export interface PlanView extends Resolved {
  deletes: boolean;
  /** The input has objects, but nothing that clusterctl would move. */
  isApp: boolean;
  /** Some objects came from a workspace, with only the fields that a plan reads. */
  isCutDown: boolean;
  /** How many fixes the verdict assumes, which nobody has run yet. */
  triedFixes: number;
  wording: { laneWord: string; verb: string; excludedLane: string; caveat: string };
  strategies: { name: StrategyName; title: string }[];
  swimlanes: LaneView[];
  filter?: FilterView;
  target: TargetView | undefined;
  /** The source, and the target if there is one. */
  sides: SideView[];
  move: MoveDescription;
  mixUp: MixUp | undefined;
  /**
   * Undefined if a move in waves is not possible. `first` has the first few waves, and is empty without a batch size.
   */
  waves: { clusters: number; count: number; first: readonly (readonly string[])[] } | undefined;
  /** Undefined if starting a new move is not the next step. */
  moveCommand: string | undefined;
  /** Settings that no longer apply, with the values that this view used in their place. */
  staleSettings?: Partial<Settings>;
  /** `planned` includes `kept` and `hooks`. */
  totals: { objects: number; planned: number; kept: number; hooks: number; excluded: number; facts: number };
  verdict: Verdict;
  /** Undefined if there are no mutators or no objects. */
  mutation: MutationView | undefined;
  /** The first problem behind each count of the verdict. */
  firstProblems: Record<'lost' | 'leftBehind' | 'blockers' | 'otherErrors' | 'warnings', ProblemPlace | undefined>;
  /** Order hazards that this order does not avoid. */
  hazards: number;
  /** The edges of the worst findings, which are always drawn. */
  findingEdges: EdgeView[];
  variables: readonly Variable[];
  /** Under move lanes only. Empty means all. */
  namespace: string | undefined;
  namespaces: readonly NamespaceChoice[];
  isPredicted: boolean;
  assumptions: readonly Assumption[];
  /** The source's, and then the target's. Empty without a source. */
  inputs: InputSummary[];
  usage: RuleUsage[];
  /** Planned kinds that no rule matches, in order. */
  unlisted: KindCount[];
  /** Loaded kinds, then well-known ones with a count of 0. */
  kinds: readonly KindCount[];
  /** The kinds that Flux's custom stage can take. */
  stageable: readonly KindCount[];
}

export interface FilterView {
  /** The Cluster's name and namespace. */
  name: string;
  namespace: string;
  shown: number;
  hidden: number;
  /** The id of the first excluded object in the unfiltered plan, which the verdict links to. */
  firstExcluded: string | undefined;
}

export interface ClusterChoices {
  /** The first few. */
  clusters: { id: string; name: string; namespace: string }[];
  total: number;
}

/** One object in one lane, for the list and for search results. */
export interface RowView {
  objectId: string;
  kind: string;
  group: string;
  namespace: string;
  name: string;
  lane: string;
  step: number | undefined;
  weight: number | undefined;
  exclusion: string | undefined;
  place: Place | undefined;
  finding: CardView['finding'];
  foldKey: string;
  isMatch: boolean;
}

export interface SearchSummary {
  total: number;
  /** Further matches, which the filter hides. */
  hidden: number;
  /** The number of matches on each card that has any. */
  cards: ReadonlyMap<string, number>;
}

export type MutationView =
  | { isPending: true }
  | {
      isPending: false;
      /** How many objects each step changed, up to a step that failed. */
      changes: number[];
      failure: MutatorFailure | undefined;
      changed: number;
      total: number;
      /** The step that failed on a cut-down object, and might not on the whole one. */
      undecided: number | undefined;
      /** What the steps broke, so that a restore would fail. */
      damage: Prose[];
      /** Why the result cannot be written for this input. */
      refusal: string | undefined;
      canBeSaved: boolean;
      caveats: Prose[];
    };

export interface Selection {
  objectId: string;
  /** A hook can be in two lanes. The default is its first. */
  lane?: string;
  /** Selects the whole card that starts with this object. */
  wholeCard?: boolean;
}

export interface DropRequest extends Drop {
  toLane: number;
}

export interface Shortcut {
  label: string;
  drop: DropRequest;
}

export type DropAnswer =
  | { outcome: 'unchanged' }
  /** `confirm` lists the pins when there are so many that the user should be asked. */
  | { outcome: 'edit'; caption: Prose[]; order: FullOrder; confirm: string[] | undefined }
  | { outcome: 'refused'; caption: Prose[]; alternatives: Shortcut[] };

export interface Relative {
  objectId: string;
  label: string;
  /** The field or convention behind the link. */
  evidence: string;
}

export interface Inspection {
  card: CardView;
  /** More than 1 if a whole stack is selected. The fields below are then about its first object. */
  count: number;
  objectId: string;
  kind: string;
  group: string;
  name: string;
  namespace: string;
  file: string;
  line: number;
  isCutDown: boolean;
  heading: string;
  fate: Fate | undefined;
  place: Place | undefined;
  findings: FindingView[];
  why: Prose[];
  /** The winner first. */
  rules: { text: string; weight: number }[];
  relatives: { title: string; items: Relative[] }[];
  shortcuts: Shortcut[];
}

export interface MemberView {
  objectId: string;
  label: string;
  step: number | undefined;
}

export interface MemberPage {
  members: MemberView[];
  pages: number;
}

/** From what is needed to what needs it. */
export interface EdgeView {
  from: string;
  to: string;
  /** A finding's edge has its severity. `need` is a reference outside move lanes, where it affects the order. */
  type: Link['type'] | 'need' | Severity;
  count: number;
}

/** A range of lanes, inclusive. */
export interface WiringRequest {
  firstLane: number;
  lastLane: number;
  /** Includes the edges that others imply. */
  showsAll: boolean;
}

export interface Wiring {
  /** The edges with an end in the requested lanes, most important first. */
  edges: EdgeView[];
  /** How many more there are. */
  hidden: number;
  /** Why each lane comes where it does, by its name. Empty if edges do not decide that. */
  reasons: ReadonlyMap<string, string>;
}

/** A problem as text, for a picture. */
export interface ProblemText {
  severity: Severity;
  title: string;
  /** Each sentence names the first of its objects, and applies to the others too. Without one, the title serves. */
  entries: { sentence: string | undefined; objects: string[] }[];
}

export interface ProblemTexts {
  problems: ProblemText[];
  /** How many findings were cut off. */
  omitted: number;
}

/** One problem: all the findings that have one cause. */
export interface FindingView {
  cause: string;
  code: Code;
  severity: Severity;
  title: Prose;
  messages: Prose[];
  count: number;
  /** The first few. */
  objects: { id: string; label: string }[];
  fixes: Fix[];
  advice: Prose | undefined;
  inferred: Finding['inferred'];
}

export interface ProblemPlace {
  cause: string;
  page: number;
}

export interface FindingPage {
  findings: FindingView[];
  pages: number;
}

export interface Chain {
  cards: string[];
  edges: EdgeView[];
}

export interface Suggestion {
  /** Undefined when no rule helps. */
  order: FullOrder | undefined;
  changes: Prose[];
  displaced: number;
  cured: Prose[];
  remaining: { headline: Prose; why: Prose }[];
}

export interface ComparisonView extends Comparison {
  /** Whether the rows are stacks of loaded objects, or rules. */
  of: 'objects' | 'rules';
  tieBreaks: Record<'left' | 'right', FullOrder['tieBreak']>;
  /** Rows beyond the limit, on the longer side. */
  hiddenRows: number;
  /** The order hazards that only the left side has, and those that only the right has. */
  hazards: { gone: Prose[]; come: Prose[] };
}

/** The planned objects. A filter leaves some without a card. */
export type Roster = { id: string; cardId: string | undefined; isKept: boolean }[];

/** One moment of a move, in the player or in two real clusters. */
export interface Frame {
  isMove: boolean;
  /** Set in the Delete view. The cards of these lanes are hooks, which are run and not deleted. */
  deletes?: { hookLanes: number[] };
  phase: 'pause' | 'create' | 'delete' | 'collect' | 'unpause';
  /** The step of the card that is created or deleted. */
  step: number;
  /** The cards that the frame is about. The first is kept in view. */
  cardIds: string[];
  caption: string;
  /** Where each card's objects have been seen. Without this, `step` decides. */
  places?: ReadonlyMap<string, Places>;
}
