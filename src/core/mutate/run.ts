import { withBody } from '../kube/identify';
import type { KubeObject } from '../kube/object';
import { withoutValues } from '../kube/scrub';
import { matches } from '../order/selector';
import { type Json, sameData } from '../util/json';
import type { Transform, TransformError } from './transform';

const MAX_DETAIL = 4000;

export interface MutatorFailure {
  /** Which transform, from 0. */
  index: number;
  message: string;
  /** Its standard error, without the values of the object that it was given. */
  detail: string;
}

export interface MutatorRun {
  /** How many objects each transform changed, up to one that failed. */
  changes: number[];
  /** Each original with its result, in the order given. An unchanged object is its own result. Empty after a failure. */
  results: ReadonlyMap<KubeObject, KubeObject>;
  failure?: MutatorFailure;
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
  for (const [index, { label, selector, apply }] of transforms.entries()) {
    const failed = ({ object, cause, detail = '' }: TransformError): MutatorRun => {
      const id = originals.find((original) => original.index === object?.index)?.id;
      const message = `${label} failed${id ? ` on ${id}` : ''}: ${cause}.`;
      const safe = object ? withoutValues(detail, object) : detail;
      return { changes, results: new Map(), failure: { index, message, detail: safe.trim().slice(0, MAX_DETAIL) } };
    };
    const selected = [...current.values()].filter((object) => !selector || matches(selector, object));
    const bodies = await apply(selected);
    if (!Array.isArray(bodies)) return failed(bodies);
    let changed = 0;
    for (const [at, before] of selected.entries()) {
      const after = reread(before, bodies[at] ?? null);
      if ('cause' in after) return failed(after);
      if (after !== before) changed++;
      current.set(before.index, after);
    }
    changes.push(changed);
  }
  const resultOf = (original: KubeObject): KubeObject => {
    const result = current.get(original.index) ?? original;
    return sameData(result.body, original.body) ? original : result;
  };
  return { changes, results: new Map(originals.map((original) => [original, resultOf(original)])) };
}
