import { loadJq } from 'jq-wasm';
import { mutate, resultsOf, surroundingsOf, withMutation } from '../../../src/core/engine/mutation';
import { transformsOf } from '../../../src/core/mutate/builtIn';
import { readPipeline } from '../../../src/core/mutate/document';
import { answerCall } from '../../../src/core/mutate/jqHost';
import { short, stageOf } from '../../support/planning';

const jq = await loadJq();

/** Real jq on this thread, so with no time limit. */
export const runJq = async (program, input) => answerCall(jq.raw, { program, input });

export const pipelineText = (steps) =>
  `apiVersion: moveorder/v1\nkind: MutatorPipeline\nsteps: ${JSON.stringify(steps)}`;

export async function mutated(input, entries, { settings, run = runJq } = {}) {
  const { steps, fault } = readPipeline(pipelineText(entries));
  if (fault) throw new Error(fault.message);
  const stage = stageOf(input, settings);
  const mutation = await mutate(
    stage,
    transformsOf(steps, { ...surroundingsOf(stage.assignment), runJq: run, jqLimitMs: 1000 }),
  );
  const objects = resultsOf(stage, mutation);
  const { findings } = withMutation(stage, mutation).review;
  return {
    ...mutation,
    objects,
    bodies: objects.map(({ body }) => body),
    bodyOf: (name) => objects.find(({ id }) => short(id) === name)?.body,
    found: findings.map(({ severity, code, object }) => `${severity} ${code} ${short(object.id)}`),
  };
}
