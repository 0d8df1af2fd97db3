// The rows that need nothing but one dump.
import { findOnPath } from '../programs.mjs';
import {
  bareParseInChromium,
  firstScreenSize,
  interactionsInChromium,
  liveGesturesInChromium,
  planInChromium,
} from './chromium.mjs';
import { bareParseInNode, emptyNode, kustomizeBuild, plainPlan, planInNode, yqSort } from './commands.mjs';
import { fleetIn, orderIn } from './fleet.mjs';
import { inTurns } from './turns.mjs';

/**
 * @typedef {(what: string, ours: number, baseline: number, unit: string, target?: number) => void} Row
 * @typedef {(folder: string, row: Row) => Promise<void>} Group Measures some rows. `folder` is for its files.
 */

const ROUNDS = 5;
const SHORT_ROUNDS = 21;

/** @type {Group} */
export async function commandRows(folder, row) {
  for (const [format, what, target] of /** @type {const} */ ([
    ['json', 'JSON; `JSON.parse`', 2],
    ['yaml', 'YAML; bare parse', 0.8],
  ])) {
    const file = fleetIn(folder, 100_000, format);
    const medians = await inTurns(
      ROUNDS,
      () => planInNode(file),
      () => bareParseInNode(file),
    );
    row(`\`plan -o json\` at 100,000 in ${what}`, ...medians('milliseconds'), 'ms', target);
    row('Peak memory of those', ...medians('peakMegabytes'), 'MB', 0.5);
  }
  const [fleet, order] = [fleetIn(folder, 20_000, 'json'), orderIn(folder, 20_000)];
  const ruled = await inTurns(
    ROUNDS,
    () => planInNode(fleet, '--order', order),
    () => planInNode(fleet),
  );
  row('`plan -o json` at 20,000 with as many rules; with none', ...ruled('milliseconds'), 'ms', 2);
  const cluster = fleetIn(folder, 50);
  const medians = await inTurns(SHORT_ROUNDS, () => plainPlan(cluster), emptyNode);
  row('`plan` on one Cluster; `node -e 0`', ...medians('milliseconds'), 'ms', 4);
}

/** @type {Group} */
export async function loadRows(folder, row) {
  const file = fleetIn(folder, 100_000);
  const medians = await inTurns(
    ROUNDS,
    () => planInChromium(file),
    () => bareParseInChromium(file),
  );
  row('File to drawn plan at 100,000 in YAML; bare parse', ...medians('milliseconds'), 'ms', 0.8);
  row('Peak memory of those', ...medians('peakMegabytes'), 'MB', 0.5);
}

/** @type {Group} */
export async function growthRows(folder, row) {
  for (const [objects, variety, remark] of /** @type {const} */ ([
    [10_000, 'plain', ''],
    [100_000, 'plain', ''],
    [100_000, 'class', ', under one ClusterClass'],
    [100_000, 'unknown', ', with inferred references'],
  ])) {
    const sizes = [objects, objects / 10];
    const [more = '', fewer = ''] = sizes.map((size) => fleetIn(folder, size, 'yaml', variety));
    const what = sizes.map((size) => size.toLocaleString('en')).join('; ') + remark;
    for (const [where, plan] of Object.entries({ Chromium: planInChromium, Node: planInNode }))
      row(`${where} at ${what}`, (await plan(more)).milliseconds, (await plan(fewer)).milliseconds, 'ms', 12);
  }
}

/** @type {Group} */
export async function screenRows(folder, row) {
  /** The target has a tenth of the source's Clusters already. @param {number} objects */
  const measure = (objects) => interactionsInChromium(fleetIn(folder, objects), fleetIn(folder, objects / 10, 'json'));
  const [small, large] = [await measure(1000), await measure(100_000)];
  const bare = await bareParseInChromium(fleetIn(folder, 100_000));
  row('Rule edit at 100,000; bare parse', large.edit, bare.milliseconds, 'ms', 0.015);
  row('Frame of a drag at 100,000; at 1,000', large.drag, small.drag, 'ms', 1.5);
  row('Frame of a pan at 100,000; at 1,000', large.pan, small.pan, 'ms', 1.5);
  const { moving, resting } = await liveGesturesInChromium(fleetIn(folder, 3400, 'json'));
  row('Frame of a drag on live clusters of 3,400; at 1,000', resting.drag, small.drag, 'ms', 1.5);
  // No card can be dragged during a move.
  row('Frame of a pan while those move; at rest', moving.pan, resting.pan, 'ms', 1.5);
  row('First screen, gzipped; budget', (await firstScreenSize()).kilobytes, 150, 'kB', 1);
}

/** @type {Group} */
export async function toolRows(folder, row) {
  // Kustomize's time grows with the square of the count, so it gets the smallest fleet.
  for (const [program, objects, what, measure] of /** @type {const} */ ([
    ['kustomize', 1000, '1,000; `kustomize build`', kustomizeBuild],
    ['yq', 10_000, '10,000; a `yq` sort', yqSort],
  ])) {
    if (!findOnPath(program)) continue;
    const file = fleetIn(folder, objects);
    row(`\`plan -o json\` at ${what}`, planInNode(file).milliseconds, measure(file).milliseconds, 'ms');
  }
}
