import { withBody } from '../kube/identify';
import type { KubeObject } from '../kube/object';
import { withoutValues } from '../kube/scrub';
import { matches } from '../order/selector';
import { type Json, sameData } from '../util/json';
import type { Transform, TransformError } from './transform';

const MAX_DETAIL = 4000;

export interface MutatorFailure {
  /** The index of the transform that failed. */
  index: number;
  message: string;
  /** An object is to blame, and not the step by itself. */
  isAboutObject: boolean;
  /** Its standard error, without the values of the object that it was given. */
  detail: string;
}

export interface MutatorRun {
  /** How many objects each transform changed, up to one that failed. */
  changes: number[];
  /** Each original with its result, in the order given. An unchanged object is its own result. Empty after a failure. */
  results: ReadonlyMap<KubeObject, KubeObject>;
  failure?: MutatorFailure;
  /** After a failure: the results of the transforms before it. They are for showing, never for writing. */
  beforeFailure?: ReadonlyMap<KubeObject, KubeObject>;
}

function reread(before: KubeObject, value: Json): KubeObject | TransformError {
  if (sameData(before.body, value)) return before;
  const after = withBody(before, value);
  return typeof after === 'string'
    ? { object: before, cause: `its result is not usable. ${after.replace(/\.$/, '')}` }
    : after;
}

/** All or nothing: the first failure ends the run, and gives no results. */
export async function runTransforms(
  originals: readonly KubeObject[],
  transforms: readonly Transform[],
): Promise<MutatorRun> {
  const current = new Map(originals.map((object) => [object.index, object]));
  const changes: number[] = [];
  const resultOf = (original: KubeObject): KubeObject => {
    const result = current.get(original.index) ?? original;
    return sameData(result.body, original.body) ? original : result;
  };
  const soFar = (): MutatorRun['results'] => new Map(originals.map((original) => [original, resultOf(original)]));
  for (const [index, { label, selector, apply }] of transforms.entries()) {
    const failed = ({ object, cause, detail = '' }: TransformError): MutatorRun => {
      const id = originals.find((original) => original.index === object?.index)?.id;
      const message = `${label} failed${id ? ` on ${id}` : ''}: ${cause}.`;
      const safe = object ? withoutValues(detail, object) : detail;
      const failure = { index, message, isAboutObject: object !== undefined, detail: safe.trim().slice(0, MAX_DETAIL) };
      return { changes, results: new Map(), failure, beforeFailure: soFar() };
    };
    const selected = [...current.values()].filter((object) => !selector || matches(selector, object));
    const bodies = await apply(selected);
    if (!Array.isArray(bodies)) return failed(bodies);
    const changed: KubeObject[] = [];
    for (const [at, before] of selected.entries()) {
      const after = reread(before, bodies[at] ?? null);
      if ('cause' in after) return failed(after);
      if (after !== before) changed.push(after);
    }
    for (const after of changed) current.set(after.index, after);
    changes.push(changed.length);
  }
  return { changes, results: soFar() };
}
