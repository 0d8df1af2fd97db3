import { isMapping, type Json } from '../util/json';

const EACH = '[]';

export interface Field {
  /** With real indexes: `spec.volumes[2].configMap`. */
  path: string;
  value: Json;
}

/** Splits `spec.volumes[].secret` or `metadata.annotations["a.b/c"]` into steps. */
export function parseFieldPath(path: string): string[] {
  return Array.from(path.matchAll(/\["([^"]+)"\]|\[\]|[^.[]+/g), (match) => match[1] ?? match[0]);
}

/** Every value that the steps lead to. */
export function fieldsAt(root: Json, steps: readonly string[]): Field[] {
  const found: Field[] = [];
  const indexes: number[] = [];
  // The depth is that of the path, so this recursion is bounded.
  const visit = (value: Json | undefined, depth: number): void => {
    if (value === undefined || value === null) return;
    const step = steps[depth];
    if (step === undefined) found.push({ path: spell(steps, indexes), value });
    else if (step !== EACH) visit(isMapping(value) ? value[step] : undefined, depth + 1);
    else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        indexes[depth] = index;
        visit(item, depth + 1);
      }
    }
  };
  visit(root, 0);
  return found;
}

function spell(steps: readonly string[], indexes: readonly number[]): string {
  return steps
    .map((step, depth) => {
      if (step === EACH) return `[${indexes[depth]}]`;
      return /[./]/.test(step) ? `["${step}"]` : depth === 0 ? step : `.${step}`;
    })
    .join('');
}
