import type { KubeObject } from '../kube/object';
import { type Json, listAt, valueAt } from '../util/json';
import { parseJson, writeJson } from '../util/jsonText';
import type { TransformError } from './transform';

export interface JqOutput {
  stdout: string;
  stderr: string;
  exitCode: number;
}

/** Runs real jq with compact output. Undefined means that it was stopped at the time limit. */
export type RunJq = (program: string, input: string, limitMs: number) => Promise<JqOutput | undefined>;

/** A call costs a few milliseconds whatever its size, and jq's heap is capped at 256 MB. */
const BATCH_OBJECTS = 1000;
const BATCH_LENGTH = 2_000_000;
/** A failed batch is halved to find the object to blame. Its time limit shrinks too, down to this share. */
const SHORTEST_SHARE = 0.2;

const COMPILE_ERROR = 3;

interface Item {
  object: KubeObject;
  line: string;
}

function* batchesOf(objects: readonly KubeObject[]): Generator<Item[]> {
  let batch: Item[] = [];
  let length = 0;
  for (const [at, object] of objects.entries()) {
    const line = writeJson(object.body);
    batch.push({ object, line });
    length += line.length;
    // The first object goes alone: an endless filter usually hangs on any object, and is then found in one call.
    if (at > 0 && batch.length < BATCH_OBJECTS && length < BATCH_LENGTH && at < objects.length - 1) continue;
    yield batch;
    batch = [];
    length = 0;
  }
}

function bodyIn(line: string, { object }: Item): { body: Json } | TransformError {
  const answer = parseJson(line);
  const error = valueAt(answer, 'error');
  if (error !== undefined)
    return { object, cause: 'jq reported an error', detail: typeof error === 'string' ? error : writeJson(error) };
  const [body, ...more] = listAt(answer, 'outputs');
  if (body === undefined) return { object, cause: 'the filter gave nothing. To leave an object as it is, give "."' };
  return more.length > 0 ? { object, cause: 'the filter gave several values, not one object' } : { body };
}

/** Runs a filter over objects in batches. jq alone would pass over an error in one input and exit 0. */
export async function applyJq(
  filter: string,
  objects: readonly KubeObject[],
  run: RunJq,
  limitMs: number,
): Promise<Json[] | TransformError> {
  // With no input the filter is only compiled, and its errors have its own line numbers.
  const compiled = await run(filter.startsWith('-') ? ` ${filter}` : filter, '', limitMs);
  if (compiled?.exitCode !== 0) {
    const cause = compiled?.exitCode === COMPILE_ERROR ? 'jq cannot compile the filter' : 'jq did not start';
    return { cause, detail: compiled?.stderr };
  }
  const program = `try {outputs: [limit(2; ${filter}\n)]} catch {error: .}`;

  const bodies: Json[] = [];
  const runBatch = async (items: readonly Item[], share: number): Promise<TransformError | undefined> => {
    const output = await run(program, items.map(({ line }) => line).join('\n'), limitMs * share);
    const lines = output?.stdout.split('\n').filter(Boolean) ?? [];
    if (output?.exitCode === 0 && lines.length === items.length) {
      for (const [at, item] of items.entries()) {
        const result = bodyIn(lines[at] ?? '', item);
        if ('cause' in result) return result;
        bodies.push(result.body);
      }
      return undefined;
    }
    if (items.length === 1) {
      const cause = output
        ? 'jq ended without a result'
        : `the filter was stopped after ${(limitMs * share) / 1000} seconds`;
      return { object: items[0]?.object, cause, detail: output?.stderr };
    }
    const half = items.length >> 1;
    const smaller = Math.max(share / 2, SHORTEST_SHARE);
    return (await runBatch(items.slice(0, half), smaller)) ?? runBatch(items.slice(half), smaller);
  };
  for (const batch of batchesOf(objects)) {
    const transformError = await runBatch(batch, 1);
    if (transformError) return transformError;
  }
  return bodies;
}
