import { loadJq } from 'jq-wasm';
import { mutate, resultsOf, transformsFor, withMutation } from '../../../src/core/analysis/mutation';
import { readPipeline } from '../../../src/core/mutate/document';
import { answerCall } from '../../../src/core/mutate/jqHost';
import { analysisOf, short } from '../../support/planning';

const jq = await loadJq();

/** Real jq on this thread, so with no time limit. */
export const runJq = async (program, input) => answerCall(jq.raw, { program, input });

export const pipelineText = (steps) =>
  `apiVersion: moveorder/v1\nkind: MutatorPipeline\nsteps: ${JSON.stringify(steps)}`;

export async function mutated(input, entries, { settings, run = runJq } = {}) {
  const { steps, fault } = readPipeline(pipelineText(entries));
  if (fault) throw new Error(fault.message);
  const analysis = analysisOf(input, settings);
  const mutation = await mutate(analysis, transformsFor(steps, analysis, run, 1000));
  const objects = resultsOf(analysis, mutation);
  const { findings } = withMutation(analysis, mutation).review;
  return {
    ...mutation,
    objects,
    bodies: objects.map(({ body }) => body),
    bodyOf: (name) => objects.find(({ id }) => short(id) === name)?.body,
    found: findings.map(({ severity, code, object }) => `${severity} ${code} ${short(object.id)}`),
  };
}
