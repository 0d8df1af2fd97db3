import { expect } from 'vitest';
import { combine } from '../../src/core/engine/input';
import { workspaceOf } from '../../src/core/engine/sharing';
import { Pipeline } from '../../src/core/engine/stage';
import { reportOf } from '../../src/core/export/report';
import { readFile } from '../../src/core/manifest/read';
import { documentText } from '../../src/core/workspace/document';
import { readObjects } from '../../src/core/workspace/objects';

export const read = (text, path = 'input.yaml', inFolder = false) => readFile({ path, text, inFolder });

/** Takes YAML, objects (written as JSON documents) or readings. */
export function readingsOf(input) {
  if (typeof input === 'string') return [read(input)];
  if (input[0]?.manifests) return input;
  return [read(input.map((object) => JSON.stringify(object)).join('\n---\n'))];
}

export function stageOf(input, settings = {}) {
  return new Pipeline().run(combine(new Map([['test', readingsOf(input)]])), { assumed: {}, ...settings });
}

const reportOn = (stage) => reportOf({ ...stage, ...stage.input });

/** Every plan that a test asks for also has to survive being cut down, so no rule can read a field that is not allowed. */
export function report(input, settings) {
  const stage = stageOf(input, settings);
  const whole = reportOn(stage);
  if (stage.input.inventory.objects.length > 1000) return whole;
  const shared = readObjects(JSON.parse(documentText(workspaceOf(stage, true))));
  const cutDown = reportOn(stageOf([shared], settings));
  expect({ ...cutDown, skippedFiles: whole.skippedFiles }, 'the plan of the cut-down objects').toEqual(whole);
  return whole;
}

export const laneIds = (result) => result.lanes.map((lane) => lane.objects.map(({ id }) => id));
export const keptIds = (result) =>
  result.lanes.flatMap((lane) => lane.objects.filter((object) => object.keptInSource).map(({ id }) => id));

/** `Kind/name`, which is all that most tests need of an id. */
export const short = (id) => id.replace(/^([^./]+)[^/]*\/[^/]*\//, '$1/');
export const lanesOf = (input, settings) => laneIds(report(input, settings)).map((lane) => lane.map(short));
