import type { MutatorStep } from '../mutate/step';

/** Maps each namespace that these steps rename to its final name. */
export function renamesIn(steps: readonly MutatorStep[] = []): Map<string, string> {
  const renamed = new Map<string, string>();
  for (const step of steps) {
    if (step.type !== 'renameNamespace' || !step.enabled) continue;
    const { from, to } = step.with;
    for (const [origin, landing] of renamed) if (landing === from) renamed.set(origin, to);
    if (!renamed.has(from)) renamed.set(from, to);
  }
  return renamed;
}
