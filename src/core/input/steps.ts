import { pMapIterable } from 'p-map';
import type { Json } from '../util/json';
import { type BatchAnswer, valuesInBatch } from './batch';
import type { Pool } from './pool';

/**
 * A part of reading a text. Batches may be parsed ahead and anywhere, but only `take` has effects, and steps are taken
 * in order. So a pool cannot change the result.
 */
export interface ReadStep {
  batch?: string;
  /** Gets the documents in the batch, unless it has a fault. */
  take(values: Json[] | undefined): void;
}

/** Enough batches to keep the workers busy while this thread collects garbage. */
const AHEAD = 16;

function take(step: ReadStep, answer?: BatchAnswer): void {
  step.take(step.batch === undefined ? undefined : valuesInBatch(step.batch, answer));
}

export function takeSteps(steps: Iterable<ReadStep>): void {
  for (const step of steps) take(step);
}

export async function takeStepsWith(pool: Pool, steps: Iterable<ReadStep> | AsyncIterable<ReadStep>): Promise<void> {
  const parse = async (step: ReadStep) => ({ step, answer: step.batch ? await pool.parse(step.batch) : undefined });
  for await (const { step, answer } of pMapIterable(steps, parse, { concurrency: AHEAD })) take(step, answer);
}
