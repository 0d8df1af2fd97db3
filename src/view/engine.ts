import { Analyser, type Analysis } from '../core/analysis/analysis';
import { describeMove, startCommand } from '../core/analysis/describe';
import { exportView, refusalToExport, render } from '../core/analysis/exports';
import { combine, type Input } from '../core/analysis/input';
import { isSound, refusalOfResult, resultsOf } from '../core/analysis/mutation';
import { received, shareView, workspaceOf } from '../core/analysis/sharing';
import { ScopeCheck } from '../core/analysis/staleSettings';
import { Scoper, TargetCheck } from '../core/analysis/target';
import { kindOrderYaml } from '../core/export/kindOrder';
import type { Reading } from '../core/input/read';
import type { KubeObject } from '../core/kube/object';
import { redacted } from '../core/kube/redact';
import { writeYaml } from '../core/kube/yaml';
import { diffOf } from '../core/mutate/diff';
import { type ReadPipeline, readPipeline, writePipeline } from '../core/mutate/document';
import { type Draft, draftOf, stepOf } from '../core/mutate/draft';
import type { JqHost } from '../core/mutate/jqHost';
import type { MutatorStep } from '../core/mutate/step';
import { importOrder, readKindOrder } from '../core/order/import';
import type { Imported } from '../core/order/imported';
import type { OrderFile } from '../core/order/kindOrder';
import type { References } from '../core/providers/format';
import { caveatsOf } from '../core/target/commands';
import { Memo } from '../core/util/memo';
import { say } from '../core/util/prose';
import { documentText } from '../core/workspace/document';
import type { ReadReferences } from '../core/workspace/references';
import { readReferences, writeReferences } from '../core/workspace/references';
import { type ClusterFilter, clusterChoices, clusterFilterOf } from './clusterFilter';
import { comparisonView } from './comparison';
import { answerDrop } from './drops';
import { allEdgesOf, type EdgeSet, edgesOf } from './edges';
import { chainOf, findingPage, suggestionFor } from './findings';
import { inspect, memberPage } from './inspect';
import { MutationRunner } from './mutationRunner';
import { viewOf } from './planView';
import { problemTexts } from './problemTexts';
import { rosterOf } from './roster';
import { positionsFrom, rowIndexOf, rowsAt } from './rows';
import { type SearchResult, searchIn } from './search';
import { Swimlanes } from './swimlanes';
import { timelineOf } from './timeline';
import type {
  Chain,
  ClusterChoices,
  ComparisonView,
  DropAnswer,
  DropRequest,
  EdgeView,
  ExportView,
  FindingPage,
  FormatName,
  Frame,
  Inspection,
  MemberPage,
  OwnFiles,
  PlanView,
  ProblemTexts,
  Prose,
  Roster,
  RowView,
  SearchSummary,
  Selection,
  Settings,
  ShareView,
  Suggestion,
  ViewRequest,
  Wiring,
  WiringRequest,
} from './types';
import { wiringOf } from './wiring';

/** Holds the parsed inputs and the latest plan, and answers a screen's questions about that plan. */
export class Engine {
  private readonly readings = new Map<string, readonly Reading[]>();
  private readonly sources = new Memo<Input>();
  private readonly targets = new Memo<Input>();
  private readonly filters = new Memo<ClusterFilter | undefined>();
  private readonly searches = new Memo<SearchResult>();
  private readonly edgeSets = new Memo<EdgeSet>();
  private readonly pipeline = new Analyser();
  private readonly scope = new ScopeCheck();
  private readonly mutations = new MutationRunner();
  private readonly scoper = new Scoper();
  private readonly targetCheck = new TargetCheck();
  /** The analysis before the mutators run and the target is compared. */
  private planned: Analysis = this.pipeline.run(combine(this.readings), { assumed: {} });
  private analysis = this.planned;
  private swimlanes = new Swimlanes(this.analysis, []);

  /** An id stands for one content: an edited input needs a new one. */
  addInput(id: string, readings: readonly Reading[]): void {
    this.readings.set(id, readings);
  }

  update({ inputIds, targetIds = [], settings: chosen, unfolded, openAt, cluster }: ViewRequest): PlanView {
    for (const id of this.readings.keys()) if (!inputIds.includes(id)) this.readings.delete(id);
    const source = this.inputOf(
      inputIds.filter((id) => !targetIds.includes(id)),
      this.sources,
    );
    const target = targetIds.length > 0 ? this.inputOf(targetIds, this.targets) : undefined;
    // Only a plan that creates can be compared with a target, so `delete` is switched off.
    const turned = target && chosen.delete ? { delete: undefined } : undefined;
    const scope = this.scoper.scopeOf(source, target, { ...chosen, ...turned });
    const { input, settings, marked } = scope;
    const asked = this.pipeline.run(input, settings);
    // During an unfinished move, a chosen Cluster may have left the source, so no setting counts as stale.
    const staleSettings = marked ? undefined : this.scope.staleSettings(input, asked);
    this.planned = staleSettings ? this.pipeline.run(input, { ...settings, ...staleSettings }) : asked;
    this.analysis = this.targetCheck.applyTo(this.mutations.applyTo(this.planned), target, scope);
    const filter = this.filters.get([this.analysis.assignment, cluster], () =>
      cluster === undefined ? undefined : clusterFilterOf(cluster, this.analysis),
    );
    this.swimlanes = new Swimlanes(this.analysis, unfolded, {
      shown: filter?.shown,
      openAt: openAt === undefined ? undefined : this.analysis.input.inventory.withId(openAt),
    });
    return {
      ...viewOf(this.analysis, this.swimlanes),
      filter: filter?.view,
      staleSettings: turned ? { ...turned, ...staleSettings } : staleSettings,
    };
  }

  private inputOf(ids: readonly string[], memo: Memo<Input>): Input {
    return memo.get([JSON.stringify(ids)], () => combine(new Map(ids.map((id) => [id, this.readings.get(id) ?? []]))));
  }

  clusters(query: string): ClusterChoices {
    return clusterChoices(this.analysis, query);
  }

  search(query: string): SearchSummary {
    return this.searchFor(query).summary;
  }

  results(query: string, start: number, count: number): RowView[] {
    return rowsAt(this.swimlanes, this.searchFor(query).places.slice(start, start + count), query);
  }

  private searchFor(query: string): SearchResult {
    return this.searches.get([this.swimlanes, query], () => searchIn(this.swimlanes, query));
  }

  /** A range of rows from the whole sequence. The query highlights rows, and does not filter them. */
  rows(query: string, start: number, count: number): RowView[] {
    return rowsAt(this.swimlanes, positionsFrom(this.swimlanes, start, count), query);
  }

  rowIndex(selection: Selection): number | undefined {
    return rowIndexOf(this.swimlanes, selection);
  }

  inspect(selection: Selection): Inspection | undefined {
    return inspect(this.swimlanes, this.analysis, selection);
  }

  members(cardId: string, page: number): MemberPage | undefined {
    const card = this.swimlanes.card(cardId);
    return card && memberPage(this.swimlanes, card, page);
  }

  /** As YAML, with Secret values masked. */
  manifest(objectId: string): string | undefined {
    const object = this.analysis.input.inventory.withId(objectId);
    return object && writeYaml(redacted(object));
  }

  edges(cardId: string, objectId?: string): EdgeView[] {
    const card = this.swimlanes.card(cardId);
    if (!card) return [];
    const objects = this.swimlanes.objectsOn(card).filter(({ id }) => (objectId ?? id) === id);
    return edgesOf(this.swimlanes, objects, card);
  }

  wiring(request: WiringRequest): Wiring {
    const edges = this.edgeSets.get([this.swimlanes], () => allEdgesOf(this.swimlanes));
    return wiringOf(
      this.swimlanes.lanes,
      edges,
      this.analysis.resolved.lanes,
      request,
      this.analysis.assignment.deletes,
    );
  }

  problemTexts(): ProblemTexts {
    return problemTexts(this.analysis.review.groups);
  }

  findings(page: number): FindingPage {
    return findingPage(this.analysis, page);
  }

  chain(cause: string): Chain | undefined {
    return chainOf(cause, this.analysis, this.swimlanes);
  }

  timeline(): Frame[] {
    return timelineOf(this.analysis, this.swimlanes);
  }

  roster(): Roster {
    return rosterOf(this.swimlanes);
  }

  suggest(): Suggestion {
    return suggestionFor(this.analysis);
  }

  /** Once this resolves, the next update shows the result. */
  runMutators(newJq: () => JqHost): Promise<void> {
    return this.mutations.run(this.planned, newJq);
  }

  /** Empty if the mutators leave the object unchanged. After a failure, it shows the steps before the failed one. */
  diff(objectId: string): string {
    const before = this.analysis.input.inventory.withId(objectId);
    const { results, beforeFailure = results } = this.analysis.mutation ?? {};
    const after = before && beforeFailure?.get(before);
    return before && after && after !== before ? diffOf(before, after) : '';
  }

  protected mutatedObjects(): KubeObject[] {
    const { mutation } = this.analysis;
    return mutation && isSound(mutation) && !refusalOfResult(this.analysis) ? resultsOf(this.analysis, mutation) : [];
  }

  answerDrop(drop: DropRequest): DropAnswer {
    return answerDrop(this.swimlanes, drop, this.analysis.strategy);
  }

  compare(left: Settings, right: Settings): ComparisonView {
    // Both sides start from the objects as they stand, so that they share them.
    const analysisOf = (settings: Settings): Analysis => new Analyser().runOn(this.planned.input, settings);
    return comparisonView(analysisOf(left), analysisOf(right));
  }

  /** `own` holds the files that were passed to `moveorder ui`. */
  startCommand(own: OwnFiles): { text: string; caveats: Prose[] } | undefined {
    const command = startCommand(this.analysis, own);
    const fixes = this.analysis.settings.tried?.length ? [say`Run the tried fixes first.`] : [];
    return command && { text: command.text, caveats: [...fixes, ...caveatsOf(command)] };
  }

  previewExport(format: FormatName): ExportView {
    return exportView(format, this.analysis);
  }

  exportText(format: FormatName): string {
    const refusal = refusalToExport(format, this.analysis);
    if (refusal) throw new Error(refusal);
    return render(format, this.analysis).text();
  }

  share(withObjects: boolean): Promise<ShareView> {
    const { target } = this.analysis;
    const workspace = workspaceOf(this.analysis, withObjects);
    // Mutators affect the comparison with a target, so the plan without them has to be made as the receiver would.
    const unmutated = !target
      ? this.planned
      : describeMove(this.analysis).hasMutators
        ? received(workspace)
        : this.analysis;
    return shareView(unmutated, workspace);
  }

  workspaceText(withObjects: boolean): string {
    return documentText(workspaceOf(this.analysis, withObjects));
  }

  importOrder(text: string): Imported {
    return importOrder(text, this.analysis.input.inventory.objects);
  }

  // The YAML library stays on the engine's side of the worker, so the text of rules and steps goes through here too.
  readKindOrder(text: string): Imported {
    return readKindOrder(text);
  }

  writeKindOrder(order: OrderFile): string {
    return kindOrderYaml(order);
  }

  readPipeline(text: string): ReadPipeline {
    return readPipeline(text);
  }

  writePipeline(steps: readonly MutatorStep[]): string {
    return writePipeline(steps);
  }

  readReferences(text: string): ReadReferences {
    return readReferences(text);
  }

  writeReferences(files: readonly References[]): string {
    return writeReferences(files);
  }

  draftOf(step: MutatorStep): Draft {
    return draftOf(step);
  }

  stepOf(draft: Draft): MutatorStep | string {
    return stepOf(draft);
  }
}
