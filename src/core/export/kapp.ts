import type { KubeObject } from '../kube/object';
import { CHANGE_GROUP, CHANGE_RULE, DELETE_STRATEGY } from '../lanes/kapp/annotations';
import { notInApp, orphaned } from '../lanes/kapp/spared';
import { changesOf } from '../lanes/kapp/strategy';
import { cached } from '../util/collections';
import { say } from '../util/prose';
import { withAnnotations } from './annotated';
import { exportLossOf, inventoryToExport, objectsToWrite, renderDeclared, settlingLosses } from './declared';
import type { ExportFormat } from './format';
import { orderStepsOf, settledSteps } from './steps';

const DIRECTIONS = [
  { deletes: false, name: 'upsert', rule: 'upsert after upserting' },
  { deletes: true, name: 'delete', rule: 'delete after deleting' },
];

const ownKey = (stem: string, direction: string): string => `${stem}.moveorder-${direction}`;
const OWN_KEYS = DIRECTIONS.flatMap(({ name }) => [ownKey(CHANGE_GROUP, name), ownKey(CHANGE_RULE, name)]);

/** A second export replaces the first. */
const withoutOwn = (object: KubeObject): KubeObject =>
  withAnnotations(
    object,
    Object.fromEntries(OWN_KEYS.filter((key) => key in object.annotations).map((key) => [key, undefined])),
  );

export const kappRules: ExportFormat = {
  title: 'kapp change rules',
  fileName: 'manifests-for-kapp.yaml',
  consumer: say`For ${{ code: 'kapp deploy -f' }} and ${{ code: 'kapp delete' }}. Each lane and weight becomes a change group that waits for the one before, in both directions.`,
  needsObjects: 'whole',
  render(input) {
    const inventory = inventoryToExport(objectsToWrite(input, notInApp).map(withoutOwn), input);
    const edits = new Map<KubeObject, Record<string, string | undefined>>();
    const set = (object: KubeObject, key: string, value?: string): void => {
      cached(edits, object, (): Record<string, string | undefined> => ({}))[key] = value;
    };
    const unplanned: KubeObject[] = [];
    const isMove = input.plan.assignment.move !== undefined;
    const results = DIRECTIONS.filter(({ deletes }) => !(deletes && isMove)).map(({ deletes, name, rule }) => {
      const authored = orderStepsOf(input.planFor(deletes));
      const { waiting } = changesOf(inventory, input.options, deletes);
      const result = settledSteps(waiting, authored, ({ ground }) => ground.source !== 'annotation');
      for (const { object, ground } of result.dropped) set(object, ground.evidence);
      for (const [at, members] of result.steps.entries()) {
        for (const object of members) {
          if (at + 1 < result.steps.length) set(object, ownKey(CHANGE_GROUP, name), `moveorder/${name}-${at + 1}`);
          if (at > 0) set(object, ownKey(CHANGE_RULE, name), `${rule} moveorder/${name}-${at}`);
        }
      }
      for (const object of deletes ? waiting.objects : [])
        if (!authored.has(object.id) && !orphaned(object)) unplanned.push(object);
      return result;
    });
    for (const object of unplanned) set(object, DELETE_STRATEGY, 'orphan');
    const objects = inventory.objects.map((object) => withAnnotations(object, edits.get(object) ?? {}));
    // kapp has no order inside a level, so the plan's own tie-break is used, and shows no difference.
    const { tieBreak, reversesTies } = input.plan.order;
    const order = { first: [], last: [], tieBreak, ...(!reversesTies && { delete: 'same' as const }) };
    return renderDeclared(objects, 'kapp', order, input, [
      ...settlingLosses(results, say`change rules`, "a Config's rule, or kapp's own for CRDs, Namespaces and tokens"),
      ...exportLossOf(
        unplanned,
        (count) => say`It writes ${{ code: `${DELETE_STRATEGY}: orphan` }} on ${count} that this order does not delete`,
      ),
      isMove
        ? say`The order of deleting is not exported, since a move's is safe only with the Clusters paused.`
        : say`It also holds the order of ${input.options.delete ? 'creating' : 'deleting'}, which overrides kapp's own. Check the file in that direction too.`,
      say`kapp orders only what changes. In a later deploy, a step in which nothing changes does not hold up the next.`,
    ]);
  },
};
