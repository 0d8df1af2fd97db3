import type { Graph } from '../graph/graph';
import type { KubeObject } from '../kube/object';
import { listAnnotation } from '../lanes/annotations';
import { addressIn, DEPENDS_ON, entryFor, objectAt } from '../lanes/cliUtils/dependencies';
import { keptIn, notApplied, ON_REMOVE, sparingMarkOn } from '../lanes/cliUtils/spared';
import { stagesOf } from '../lanes/cliUtils/strategy';
import { WaitGraph } from '../lanes/waiting/waitGraph';
import { orderOfPreset } from '../order/presets';
import { groupBy } from '../util/collections';
import { say } from '../util/prose';
import { withAnnotations } from './annotated';
import { exportLossOf, inventoryToExport, objectsToWrite, renderDeclared, settlingLosses } from './declared';
import type { ExportFormat } from './format';
import { orderStepsOf, settledSteps } from './steps';

/** Whether a depends-on entry for the object is right in whichever namespace the package is applied. */
const isPlaced = (object: KubeObject, graph: Graph): boolean =>
  graph.namespaceOf(object) !== '' || graph.inventory.isClusterScoped(object);

/**
 * For each object that would start too early, the one to depend on. cli-utils waits for whole stages, so one entry is
 * enough if it names an object of the last stage so far.
 */
function anchorsFor(steps: readonly KubeObject[][], waiting: WaitGraph, graph: Graph): Map<KubeObject, KubeObject> {
  const isKept = keptIn(waiting);
  const waits = groupBy(waiting.waits, ({ object }) => object);
  const stages = new Map<KubeObject, number>();
  const stageOf = (object: KubeObject): number => stages.get(object) ?? waiting.levelOf(object);
  const rankOf = (object: KubeObject): number => 2 * stageOf(object) + Number(isPlaced(object, graph));
  const anchors = new Map<KubeObject, KubeObject>();
  let last: KubeObject | undefined;
  for (const members of steps) {
    const anchor = last;
    for (const object of members.toSorted((a, b) => waiting.levelOf(a) - waiting.levelOf(b))) {
      const needs = waits.get(object)?.flatMap(({ others }) => others) ?? [];
      const stage = needs.reduce((latest, need) => Math.max(latest, stageOf(need) + 1), 0);
      // What a kept object depends on is kept too.
      const isEarly = anchor !== undefined && stage <= stageOf(anchor) && !isKept(object);
      if (isEarly) anchors.set(object, anchor);
      stages.set(object, isEarly ? stageOf(anchor) + 1 : stage);
      if (!object.generated && (!last || rankOf(object) >= rankOf(last))) last = object;
    }
  }
  return anchors;
}

const KEEP = { code: `${ON_REMOVE}: keep` };

export const cliUtilsDependencies: ExportFormat = {
  title: 'cli-utils (kpt) dependencies',
  fileName: 'manifests-for-kpt.yaml',
  consumer: say`For ${{ code: 'kpt live apply' }} and ${{ code: 'destroy' }}. Each lane and weight becomes a stage, by ${{ code: DEPENDS_ON }}.`,
  needsObjects: 'whole',
  deletes: { tool: 'cli-utils', order: 'reverse' },
  render(input) {
    const deletes = input.options.delete === true;
    const deletion = orderStepsOf(input.planFor(true));
    const written = objectsToWrite(input, notApplied);
    const unplanned = new Set(
      written.filter((one) => !deletion.has(one.id) && !notApplied(one) && !sparingMarkOn(one)),
    );
    const inventory = inventoryToExport(
      written.map((one) => withAnnotations(one, deletes && unplanned.has(one) ? { [ON_REMOVE]: 'keep' } : {})),
      input,
    );
    // What is never deleted comes first, so that it depends on nothing that has to go.
    const authored = deletes
      ? new Map(written.map(({ id }) => [id, -(deletion.get(id) ?? Number.MAX_SAFE_INTEGER)]))
      : orderStepsOf(input.plan);
    const { graph, waiting: given } = stagesOf(inventory, input.options, false);
    const result = settledSteps(given, authored, ({ ground }) => ground.evidence !== DEPENDS_ON);
    const waiting = new WaitGraph(given.objects, result.kept);
    const anchors = anchorsFor(result.steps, waiting, graph);
    const dropped = groupBy(result.dropped, ({ object }) => object);
    const objects = inventory.objects.map((object) => {
      const anchor = anchors.get(object);
      const gone = new Set<KubeObject | undefined>(dropped.get(object)?.flatMap(({ others }) => others));
      if (!anchor && gone.size === 0) return object;
      const entries = listAnnotation(object, DEPENDS_ON)
        .filter((entry) => {
          const address = addressIn(entry);
          return !address || !gone.has(objectAt(address, graph));
        })
        .concat(anchor ? entryFor(anchor, graph) : []);
      return withAnnotations(object, { [DEPENDS_ON]: entries.length > 0 ? entries.join() : undefined });
    });
    const isKept = keptIn(waiting);
    return renderDeclared(objects, 'cli-utils', orderOfPreset('cli-utils'), input, [
      ...settlingLosses(
        [result],
        say`entries of ${{ code: DEPENDS_ON }}`,
        'the wait for a CRD, a Namespace or the source of a mutation',
      ),
      ...exportLossOf(
        result.steps.slice(1).flat().filter(isKept),
        (count) =>
          say`A destroy spares all that a kept object depends on, so no dependency holds back ${count} that it keeps`,
      ),
      ...exportLossOf(
        [...new Set(anchors.values())].filter((anchor) => !isPlaced(anchor, graph)),
        (count) =>
          say`An entry has to name a namespace. Unless you choose one, the file suits only ${{ code: 'default' }}, because of ${count} without any`,
      ),
      ...exportLossOf([...unplanned], (count) =>
        deletes
          ? say`It writes ${KEEP} on ${count} that this order does not delete`
          : say`Without ${KEEP}, a destroy also takes ${count} that this order does not delete`,
      ),
    ]);
  },
};
