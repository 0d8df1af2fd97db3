import { isMapping, type Json, valueAt } from '../util/json';

/** A key, an index, or null for `[]`, which is every item. */
export type FieldStep = string | number | null;

/** The object does not allow the change. The message completes "it failed on this object:". */
export class Refusal extends Error {}

const STEP = /(?:^|\.)([^.[\]"\s]+)|\.?\[(?:(\d*)|"([^"]*)")\]/y;

/** Matches every path that `parsePath` accepts. */
export const FIELD_PATH = new RegExp(`^(?:${STEP.source})+$`);

/** Reads `spec.files[0].path`, `spec.files[].owner` or `metadata.labels["a.b/c"]`. A leading dot is allowed, as in jq. */
export function parsePath(text: string): FieldStep[] | undefined {
  const steps: FieldStep[] = [];
  STEP.lastIndex = 0;
  while (STEP.lastIndex < text.length) {
    const match = STEP.exec(text);
    if (!match) return undefined;
    const [, word, index, quoted] = match;
    steps.push(word ?? quoted ?? (index ? Number(index) : null));
  }
  return steps.length > 0 ? steps : undefined;
}

/**
 * A copy with the field set, or removed if `value` is undefined. Missing mappings are made; missing lists are not.
 * What is not on the path is shared with the original.
 */
export function withField(
  root: Json | undefined,
  path: readonly FieldStep[],
  value: Json | undefined,
): Json | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  const isAbsent = root === undefined || root === null;
  if (isAbsent && (value === undefined || path.includes(null))) return root;
  if (typeof step === 'string') {
    if (!isAbsent && !isMapping(root)) {
      if (value === undefined) return root;
      throw new Refusal(`"${step}" cannot be set, because what should hold it is not a mapping`);
    }
    const entries = new Map(Object.entries(root ?? {}));
    const child = withField(valueAt(root, step), rest, value);
    if (child === undefined) entries.delete(step);
    else entries.set(step, child);
    return Object.fromEntries(entries);
  }
  if (!Array.isArray(root) || (step !== null && step >= root.length)) {
    if (value === undefined) return root;
    throw new Refusal(
      Array.isArray(root) ? `the list has no item ${step}` : 'the path expects a list where there is none',
    );
  }
  return root
    .map((item, index) => (step === null || index === step ? withField(item, rest, value) : item))
    .filter((item) => item !== undefined);
}
