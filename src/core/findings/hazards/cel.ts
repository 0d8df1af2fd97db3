// Evaluates a webhook's matchConditions on a request that is only partly known.

import { evaluate } from '@marcbachmann/cel-js';
import { type Json, type Mapping, merged } from '../../util/json';

/** What is known of a request, by dotted path. A mapping here is complete, so a key that it lacks is absent. */
export type Facts = ReadonlyMap<string, Json>;

/** Finds the paths in `has()`, which would wrongly report an unknown field as absent. */
const ASKED_FOR = /\bhas\(\s*([\w.]+)/g;

function outcomeOf(expression: string, facts: Facts, variables: Mapping): unknown {
  const isKnown = (path: string): boolean => [...facts.keys()].some((one) => `${path}.`.startsWith(`${one}.`));
  if (!Array.from(expression.matchAll(ASKED_FOR), ([, path = '']) => path).every(isKnown)) return undefined;
  try {
    return evaluate(expression, variables);
  } catch {
    // The expression reads an unknown field, or calls a function that only Kubernetes has.
    return undefined;
  }
}

/** Whether all the conditions hold. Undefined if that rests on one which cannot be worked out. */
export function allHold(expressions: readonly string[], facts: Facts): boolean | undefined {
  const variables = [...facts].reduce<Json>(
    (all, [path, value]) =>
      merged(
        all,
        path.split('.').reduceRight<Json>((inner, key) => ({ [key]: inner }), value),
      ),
    {},
  ) as Mapping;
  const outcomes = expressions.map((expression) => outcomeOf(expression, facts, variables));
  return outcomes.includes(false) ? false : outcomes.every((one) => one === true) || undefined;
}
