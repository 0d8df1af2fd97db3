import { create } from 'zustand';
import type { CardView, Chain, FormatName, Frame, PlanView, Prose, RowView, Selection } from '../../view/types';
import { foldPanel } from './sidePanels';

export type { PlanView };

export type DialogRequest =
  | { name: 'inputs' | 'share' | 'compare' | 'presets' | 'suggest' }
  | { name: 'references'; kinds?: string[] }
  | { name: 'export'; format?: FormatName }
  | { name: 'import'; text?: string }
  | { name: 'edit'; inputId: string; path: string; line?: number }
  | { name: 'pins'; caption: Prose[]; pins: string[]; accept(): void };

export interface Notice {
  tone: 'info' | 'refusal';
  lines: Prose[];
  actions?: { label: string; run(): void }[];
}

/** The cards to light up: those under a rule, or those of a kind that no rule covers. */
export type Highlight = { rule: string } | { kind: string; group: string };

/** What the worker is busy with. */
export interface RunningTask {
  title: string;
  progress?: { share: number; objects: number };
  canCancel: boolean;
}

export type DetailsTab = 'why' | 'manifest' | 'changes' | 'findings';
/** Which of the three columns a narrow screen shows. */
export type Pane = 'rules' | 'plan' | 'details';

/** What the screen is showing. Undo does not cover it. */
export interface Session {
  view: PlanView | undefined;
  task: RunningTask | undefined;
  failure: string | undefined;
  /** A module failed to load, and the browser will not retry until a reload. */
  unfetched: boolean;
  selection: Selection | undefined;
  selectedCard: string | undefined;
  /** Set by following a link, or showing a finding, to bring its card into sight. */
  isRevealing: boolean;
  unfolded: readonly string[];
  /** The id of the object that a search opened its stack at. */
  openAt: string | undefined;
  /** The id of the Cluster that the plan is filtered to. */
  cluster: string | undefined;
  highlight: Highlight | undefined;
  /** The cause of the problem whose chain is shown. */
  shownFinding: string | undefined;
  chain: Chain | undefined;
  frame: Frame | undefined;
  /** A card is held, so the plan must not change under it. */
  isHolding: boolean;
  detailsTab: DetailsTab;
  pane: Pane;
  dialog: DialogRequest | undefined;
  notice: Notice | undefined;
  /** For screen readers only. A new `count` makes them read the same words again. */
  announcement: { lines: Prose[]; count: number };
}

export const useSession = create<Session>(() => ({
  view: undefined,
  task: undefined,
  failure: undefined,
  unfetched: false,
  selection: undefined,
  selectedCard: undefined,
  isRevealing: false,
  unfolded: [],
  openAt: undefined,
  cluster: undefined,
  highlight: undefined,
  shownFinding: undefined,
  chain: undefined,
  frame: undefined,
  isHolding: false,
  detailsTab: 'findings',
  pane: 'plan',
  dialog: undefined,
  notice: undefined,
  announcement: { lines: [], count: 0 },
}));

export const useHasPlan = (): boolean => useSession(({ view }) => (view?.totals.objects ?? 0) > 0);

/** How many problems are errors or warnings. */
export const useAlarmCount = (): number =>
  useSession(({ view }) => (view ? view.verdict.problems.error + view.verdict.problems.warning : 0));

const set = useSession.setState;

export const openDialog = (dialog: DialogRequest): void => set({ dialog });
export const closeDialog = (): void => set({ dialog: undefined });
export const notify = (notice: Notice | undefined): void => set({ notice });
export const announce = (lines: Prose[]): void =>
  set(({ announcement }) => ({ announcement: { lines, count: announcement.count + 1 } }));
export const highlight = (cards: Highlight | undefined): void => set({ highlight: cards });

export function showPane(pane: Pane): void {
  set({ pane });
  if (pane !== 'plan') foldPanel(pane, false);
}

export function showDetails(detailsTab: DetailsTab, sectionId?: string): void {
  set({ detailsTab });
  showPane('details');
  if (sectionId) requestAnimationFrame(() => document.getElementById(sectionId)?.scrollIntoView());
}

function select(selection: Selection, changes: Partial<Session>): void {
  set(({ detailsTab }) => ({
    selection,
    shownFinding: undefined,
    detailsTab: detailsTab === 'findings' ? 'why' : detailsTab,
    ...changes,
  }));
}

export function selectCard({ id, objectId, lane }: CardView): void {
  select({ objectId, lane: useSession.getState().view?.swimlanes[lane]?.name, wholeCard: true }, { selectedCard: id });
}

export function selectObject(objectId: string, lane?: string): void {
  select({ objectId, lane }, { isRevealing: true, dialog: undefined });
  showPane('details');
}

export function selectRow({ objectId, lane }: RowView): void {
  select({ objectId, lane }, { isRevealing: true });
}

export function clearSelection(): void {
  set({ selection: undefined, selectedCard: undefined, shownFinding: undefined, detailsTab: 'findings' });
}

export function toggleFold({ foldKey }: CardView): void {
  set(({ unfolded, openAt }) => ({
    openAt: unfolded.includes(foldKey) ? undefined : openAt,
    unfolded: unfolded.includes(foldKey) ? unfolded.filter((key) => key !== foldKey) : [...unfolded, foldKey],
  }));
}
