import { expect } from 'vitest';
import { Analyser } from '../../src/core/analysis/analysis';
import { combine } from '../../src/core/analysis/input';
import { workspaceOf } from '../../src/core/analysis/sharing';
import { reportOf } from '../../src/core/export/report';
import { readFile } from '../../src/core/input/read';
import { documentText } from '../../src/core/workspace/document';
import { readObjects } from '../../src/core/workspace/objects';

export const read = (text, path = 'input.yaml', inFolder = false) => readFile({ path, text, inFolder });

/** Takes YAML, objects (written as JSON documents) or readings. */
export function readingsOf(input) {
  if (typeof input === 'string') return [read(input)];
  if (input[0]?.manifests) return input;
  return [read(input.map((object) => JSON.stringify(object)).join('\n---\n'))];
}

export function analysisOf(input, settings = {}) {
  return new Analyser().run(combine(new Map([['test', readingsOf(input)]])), { assumed: {}, ...settings });
}

/** Every plan that a test asks for also has to survive being cut down, so no rule can read a field that is not allowed. */
export function report(input, settings) {
  const analysis = analysisOf(input, settings);
  const whole = reportOf(analysis);
  if (analysis.input.inventory.objects.length > 1000) return whole;
  const shared = readObjects(JSON.parse(documentText(workspaceOf(analysis, true))));
  const cutDown = reportOf(analysisOf([shared], settings));
  expect({ ...cutDown, skippedFiles: whole.skippedFiles }, 'the plan of the cut-down objects').toEqual(whole);
  return whole;
}

export const laneIds = (result) => result.lanes.map((lane) => lane.objects.map(({ id }) => id));
export const keptIds = (result) =>
  result.lanes.flatMap((lane) => lane.objects.filter((object) => object.keptInSource).map(({ id }) => id));

/** `Kind/name`, which is all that most tests need of an id. */
export const short = (id) => id.replace(/^([^./]+)[^/]*\/[^/]*\//, '$1/');
export const lanesOf = (input, settings) => laneIds(report(input, settings)).map((lane) => lane.map(short));
