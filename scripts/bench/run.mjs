// Prints the figures of docs/performance.md. Each is a ratio to a baseline from the same run.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { preview } from 'vite';
import { requireBrowser } from '../browser.mjs';
import { findOnPath } from '../programs.mjs';
import { bareParseInChromium, firstScreenSize, planInChromium } from './chromium.mjs';
import { bareParseInNode, kustomizeBuild, planInNode, yqSort } from './commands.mjs';
import { writeFleet } from './fleet.mjs';

const ROUNDS = 3;

const folder = mkdtempSync(join(tmpdir(), 'moveorder-bench-'));
const server = await preview({ preview: { port: 0 } });
const site = { executablePath: requireBrowser(), url: server.resolvedUrls?.local[0] ?? '' };

/** @param {number} objects @param {boolean} usesClass */
async function measureFleet(objects, usesClass) {
  const file = join(folder, `${usesClass ? 'class' : 'plain'}-${objects}.yaml`);
  writeFleet(file, objects, usesClass);
  console.error(
    `Measuring ${objects} objects (${Math.round(statSync(file).size / 1e6)} MB)${usesClass ? ' under one ClusterClass' : ''}`,
  );
  return { file, node: planInNode(file), browser: await planInChromium(site, file, !usesClass && objects !== 10_000) };
}

/** Ours and the bare parse take turns, so that a busy spell hits both. @param {string} file */
async function againstBareParse(file) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const [ours, bare] = [await planInChromium(site, file, false), await bareParseInChromium(site, file)];
    rounds.push({
      time: [ours.milliseconds, bare.milliseconds],
      memory: [ours.peakMegabytes, bare.peakMegabytes],
      node: [planInNode(file), bareParseInNode(file)],
    });
    console.error(JSON.stringify(rounds.at(-1), (_, value) => (typeof value === 'number' ? Math.round(value) : value)));
  }
  return rounds;
}

/** The median of ours, and that of the baseline. @param {number[][]} pairs @returns {[number, number]} */
function medians(pairs) {
  const median = (/** @type {number} */ side) =>
    pairs.map((pair) => pair[side] ?? Number.NaN).sort((a, b) => a - b)[ROUNDS >> 1] ?? Number.NaN;
  return [median(0), median(1)];
}

/** @param {string} what @param {number} ours @param {number} baseline @param {string} unit @param {number} [target] */
function row(what, ours, baseline, unit, target) {
  const shown = (/** @type {number} */ value) =>
    `${value.toLocaleString('en', { maximumSignificantDigits: 3 })} ${unit}`;
  const ratio = ours / baseline;
  const verdict = target === undefined ? '' : `${target}${ratio <= target ? '' : ', missed'}`;
  console.log(
    `| ${what} | ${shown(ours)} | ${shown(baseline)} | ${ratio.toPrecision(ratio < 10 ? 2 : 3)} | ${verdict} |`,
  );
}

try {
  const [small, medium, large] = [
    await measureFleet(1000, false),
    await measureFleet(10_000, false),
    await measureFleet(100_000, false),
  ];
  const [classMedium, classLarge] = [await measureFleet(10_000, true), await measureFleet(100_000, true)];
  const rounds = await againstBareParse(large.file);
  console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
  console.log('| Measure, against its baseline | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|');
  row('File to drawn plan at 100,000; bare parse', ...medians(rounds.map(({ time }) => time)), 'ms', 1.25);
  row('Peak memory of that; bare parse', ...medians(rounds.map(({ memory }) => memory)), 'MB', 0.5);
  row('`plan -o json` at 100,000; bare parse in Node', ...medians(rounds.map(({ node }) => node)), 'ms', 1.5);
  /** @type {[string, typeof small, typeof small][]} */
  const steps = [
    ['10,000; 1,000', medium, small],
    ['100,000; 10,000', large, medium],
    ['100,000; 10,000, under one ClusterClass', classLarge, classMedium],
  ];
  for (const [what, more, fewer] of steps) {
    row(`Chromium at ${what}`, more.browser.milliseconds, fewer.browser.milliseconds, 'ms', 12);
    row(`Node at ${what}`, more.node, fewer.node, 'ms', 12);
  }
  row('Rule edit at 100,000; load time', large.browser.edit, large.browser.milliseconds, 'ms', 0.01);
  row('Frame of a drag at 100,000; at 1,000', large.browser.drag, small.browser.drag, 'ms', 1.5);
  row('Frame of a pan at 100,000; at 1,000', large.browser.pan, small.browser.pan, 'ms', 1.5);
  row('First screen, gzipped; budget', (await firstScreenSize(site)).kilobytes, 150, 'kB', 1);
  // Kustomize's time grows with the square of the count, so it gets the smallest fleet.
  if (findOnPath('kustomize'))
    row('`plan -o json` at 1,000; `kustomize build`', small.node, kustomizeBuild(small.file), 'ms');
  if (findOnPath('yq')) row('`plan -o json` at 10,000; a `yq` sort', medium.node, yqSort(medium.file), 'ms');
} finally {
  rmSync(folder, { recursive: true });
  await server.close();
}
