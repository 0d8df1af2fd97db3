import { cached } from '../util/collections';
import { entryOf, isMapping, type Json, listAt, valueAt } from '../util/json';

const EACH = '[]';
const EVERY_KEY = '*';

export interface Field {
  /** With real indexes: `spec.volumes[2].configMap`. */
  path: string;
  value: Json;
}

/** Splits `spec.volumes[].secret` or `metadata.annotations["a.b/c"]` into steps. */
export function parseFieldPath(path: string): string[] {
  return Array.from(path.matchAll(/\["([^"]+)"\]|\[\]|[^.[]+/g), (match) => match[1] ?? match[0]);
}

export function fieldsAt(root: Json, steps: readonly string[]): readonly Field[] {
  // Most paths lead nowhere, and most others to one place, so plain keys are followed before anything is allocated.
  let value: Json | undefined = root;
  for (const step of steps) {
    if (step === EACH || step === EVERY_KEY) return branchingFieldsAt(root, steps);
    value = entryOf(value, step);
    if (value === undefined) return NO_FIELDS;
  }
  return value === null ? NO_FIELDS : [{ path: cached(spellings, steps, spellPath), value }];
}

const NO_FIELDS: readonly Field[] = [];
/** All objects of a kind use the same steps, so they can share one string for each path. */
const spellings = new WeakMap<Steps, string>();

function branchingFieldsAt(root: Json, steps: readonly string[]): Field[] {
  const found: Field[] = [];
  const taken: (string | number)[] = [];
  const visit = (value: Json | undefined, depth: number): void => {
    if (value === undefined || value === null) return;
    const step = steps[depth];
    const descend = (key: string | number, inner: Json | undefined): void => {
      taken[depth] = key;
      visit(inner, depth + 1);
    };
    if (step === undefined) found.push({ path: spellPath(taken), value });
    else if (step === EACH) for (const [index, item] of listAt(value).entries()) descend(index, item);
    else if (step !== EVERY_KEY) descend(step, valueAt(value, step));
    else if (isMapping(value)) for (const key in value) descend(key, value[key]);
  };
  visit(root, 0);
  return found;
}

const parsedPaths = new Map<string, string[]>();

/** A cached `parseFieldPath`, for the few paths in rules, which are looked up for every object. */
export const stepsOfRule = (path: string): readonly string[] => cached(parsedPaths, path, parseFieldPath);

/** Whether anything is at the path but an empty text or `false`. */
export function isSetAt(root: Json, path: string): boolean {
  return fieldsAt(root, stepsOfRule(path)).some(({ value }) => value !== '' && value !== false);
}

/** One place in a value: keys, and real indexes. */
export type Steps = readonly (string | number)[];

export function spellStep(step: string | number): string {
  if (typeof step === 'number') return `[${step}]`;
  return step === EACH ? step : /[^\w$@-]/.test(step) ? `["${step}"]` : `.${step}`;
}

/** The reverse of `parseFieldPath` and of `stepsOf`. */
export const spellPath = (steps: Steps): string => steps.map(spellStep).join('').replace(/^\./, '');

/** The place that a path with real indexes leads to. */
export function stepsOf(path: string): Steps {
  const indexes = Array.from(path.matchAll(/\[(\d+)\]/g), ([, index]) => Number(index));
  return parseFieldPath(withoutIndexes(path)).map((step) => (step === EACH ? (indexes.shift() ?? 0) : step));
}

/** The path as a rule would have it, for every item of each list. */
export const withoutIndexes = (path: string): string => path.replace(/\[\d+\]/g, EACH);

export function isAtOrBelow(steps: Steps, root: readonly string[]): boolean {
  return root.every(
    (step, depth) => step === steps[depth] || step === EVERY_KEY || (step === EACH && typeof steps[depth] === 'number'),
  );
}

export function valueAtSteps(root: Json, steps: Steps): Json | undefined {
  return steps.reduce<Json | undefined>(
    (value, step) => (typeof step === 'number' ? listAt(value)[step] : valueAt(value, step)),
    root,
  );
}
