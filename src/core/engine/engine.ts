import { kindOrderYaml } from '../export/kindOrder';
import { STRATEGIES } from '../lanes/strategies';
import type { KubeObject } from '../manifest/object';
import type { Reading } from '../manifest/read';
import { redacted } from '../manifest/redact';
import { writeYaml } from '../manifest/yaml';
import { diffOf } from '../mutate/diff';
import { type ReadPipeline, readPipeline, writePipeline } from '../mutate/document';
import { type Draft, draftOf, stepOf } from '../mutate/draft';
import type { JqHost } from '../mutate/jqHost';
import type { Step } from '../mutate/step';
import { importOrder, readKindOrder } from '../order/import';
import type { Imported } from '../order/imported';
import type { KindOrder } from '../order/kindOrder';
import { documentText } from '../workspace/document';
import { Board } from './board';
import { type ClusterFilter, clusterChoices, filterTo } from './clusterFilter';
import { comparisonView } from './comparison';
import { answerDrop } from './drops';
import { exportView, render } from './exports';
import { chainOf, findingPage, suggestionFor } from './findings';
import { combine, type Input } from './input';
import { inspect, membersOf } from './inspect';
import { edgesOf } from './links';
import { Memo } from './memo';
import { resultsOf } from './mutation';
import { MutationRunner } from './mutationRunner';
import { placesFrom, rowIndexOf, rowsAt } from './rows';
import { type Search, searchIn } from './search';
import { shareView, workspaceOf } from './sharing';
import { Pipeline, type Stage } from './stage';
import type {
  Chain,
  ClusterChoices,
  ComparisonView,
  DropAnswer,
  DropRequest,
  EdgeView,
  ExportView,
  FindingPage,
  Inspection,
  MemberPage,
  PlanView,
  RowView,
  SearchSummary,
  Selection,
  Settings,
  ShareView,
  Suggestion,
  TargetName,
  ViewRequest,
} from './types';
import { viewOf } from './view';

/** Holds the parsed sources and the latest plan, and answers a screen's questions about that plan. */
export class Engine {
  private readonly readings = new Map<string, readonly Reading[]>();
  private readonly inputs = new Memo<Input>();
  private readonly filters = new Memo<ClusterFilter | undefined>();
  private readonly searches = new Memo<Search>();
  private readonly pipeline = new Pipeline();
  private readonly mutations = new MutationRunner();
  private stage: Stage = this.pipeline.run(combine(this.readings), { assumed: {} });
  private board = new Board(this.stage, []);

  /** An id stands for one content: an edited source needs a new one. */
  addSource(id: string, readings: readonly Reading[]): void {
    this.readings.set(id, readings);
  }

  update({ sourceIds, settings, unfolded, openAt, cluster }: ViewRequest): PlanView {
    const wanted = new Map(sourceIds.map((id) => [id, this.readings.get(id) ?? []]));
    for (const id of this.readings.keys()) if (!wanted.has(id)) this.readings.delete(id);
    const input = this.inputs.get([JSON.stringify(sourceIds)], () => combine(wanted));
    this.stage = this.mutations.applyTo(this.pipeline.run(input, settings));
    const filter = this.filters.get([this.stage.assignment, cluster], () =>
      cluster === undefined ? undefined : filterTo(cluster, this.stage),
    );
    this.board = new Board(this.stage, unfolded, {
      shown: filter?.shown,
      openAt: openAt === undefined ? undefined : this.stage.input.inventory.withId(openAt),
    });
    return { ...viewOf(this.stage, this.board), filter: filter?.view };
  }

  clusters(query: string): ClusterChoices {
    return clusterChoices(this.stage, query);
  }

  search(query: string): SearchSummary {
    return this.searchFor(query).summary;
  }

  results(query: string, start: number, count: number): RowView[] {
    return rowsAt(this.board, this.searchFor(query).places.slice(start, start + count), query);
  }

  private searchFor(query: string): Search {
    return this.searches.get([this.board, query], () => searchIn(this.board, query));
  }

  /** A stretch of the whole sequence. The query only marks rows. */
  rows(query: string, start: number, count: number): RowView[] {
    return rowsAt(this.board, placesFrom(this.board, start, count), query);
  }

  rowIndex(selection: Selection): number | undefined {
    return rowIndexOf(this.board, selection);
  }

  inspect(selection: Selection): Inspection | undefined {
    return inspect(this.board, this.stage, selection);
  }

  members(cardId: string, page: number): MemberPage | undefined {
    const card = this.board.card(cardId);
    return card && membersOf(this.board, card, page);
  }

  /** As YAML, with Secret values masked. */
  manifest(objectId: string): string | undefined {
    const object = this.stage.input.inventory.withId(objectId);
    return object && writeYaml(redacted(object));
  }

  /** The edges of one card, or of just one object on it. */
  edges(cardId: string, objectId?: string): EdgeView[] {
    const card = this.board.card(cardId);
    const objects = card ? this.board.objectsOn(card).filter(({ id }) => (objectId ?? id) === id) : [];
    return edgesOf(this.board, objects, this.stage.dependents(), card);
  }

  allEdges(): EdgeView[] {
    return edgesOf(this.board, this.stage.input.inventory.objects, new Map());
  }

  findings(page: number): FindingPage {
    return findingPage(this.stage, page);
  }

  chain(cause: string): Chain | undefined {
    return chainOf(cause, this.stage, this.board);
  }

  suggest(): Suggestion {
    return suggestionFor(this.stage);
  }

  /** Once this resolves, the next update shows the result. */
  runMutators(newJq: () => JqHost): Promise<void> {
    return this.mutations.run(this.stage, newJq);
  }

  /** Empty if the mutators leave the object as it is. */
  diff(objectId: string): string {
    const before = this.stage.input.inventory.withId(objectId);
    const after = before && this.stage.mutation?.results.get(before);
    return before && after && after !== before ? diffOf(before, after) : '';
  }

  protected mutatedObjects(): KubeObject[] {
    const { mutation, input } = this.stage;
    return mutation && !input.isCutDown ? resultsOf(this.stage, mutation) : [];
  }

  answerDrop(drop: DropRequest): DropAnswer {
    return answerDrop(this.board, drop, STRATEGIES[this.stage.resolved.lanes]);
  }

  compare(left: Settings, right: Settings): ComparisonView {
    // Both sides start from the objects as they stand, so that they share them.
    const stageOf = (settings: Settings): Stage => new Pipeline().runOn(this.stage.input, settings);
    return comparisonView(stageOf(left), stageOf(right));
  }

  previewExport(target: TargetName): ExportView {
    return exportView(target, this.stage);
  }

  exportText(target: TargetName): string {
    return render(target, this.stage).text();
  }

  share(withObjects: boolean): Promise<ShareView> {
    return shareView(this.pipeline.runOn(this.stage.input, this.stage.settings), workspaceOf(this.stage, withObjects));
  }

  workspaceText(withObjects: boolean): string {
    return documentText(workspaceOf(this.stage, withObjects));
  }

  importOrder(text: string): Imported {
    return importOrder(text, this.stage.input.inventory.objects);
  }

  // The YAML library stays on the engine's side of the worker, so the text of rules and steps goes through here too.
  readKindOrder(text: string): Imported {
    return readKindOrder(text);
  }

  writeKindOrder(order: KindOrder): string {
    return kindOrderYaml(order);
  }

  readPipeline(text: string): ReadPipeline {
    return readPipeline(text);
  }

  writePipeline(steps: readonly Step[]): string {
    return writePipeline(steps);
  }

  draftOf(step: Step): Draft {
    return draftOf(step);
  }

  stepOf(draft: Draft): Step | string {
    return stepOf(draft);
  }
}
