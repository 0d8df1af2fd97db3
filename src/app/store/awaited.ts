// Files do not outlast a reload. A plan of only some of them must not pass for the whole, so the rest are awaited.
import type { NamedInput } from '../../core/workspace/settings';

export const namesOn = (side: 'source' | 'target', inputs: readonly NamedInput[]): string[] =>
  inputs.filter(({ isTarget = false }) => isTarget === (side === 'target')).map(({ name }) => name);

/** Any target will do for the target. A source of a new name is taken for a later dump of all the sources. */
export function stillAwaited(
  awaited: readonly NamedInput[],
  before: readonly NamedInput[],
  now: readonly NamedInput[],
): readonly NamedInput[] {
  if (before.length > 0 && now.length === 0) return [];
  const [sources, known] = [namesOn('source', now), namesOn('source', [...before, ...awaited])];
  const hasNewSource = sources.some((name) => !known.includes(name));
  const hasTarget = now.some(({ isTarget }) => isTarget);
  return awaited.filter(({ name, isTarget }) => (isTarget ? !hasTarget : !hasNewSource && !sources.includes(name)));
}

/** Not where the source had that name too, which made it "dump.json (2)". */
export function isAwaitedTarget(name: string, awaited: readonly NamedInput[]): boolean {
  return namesOn('target', awaited).includes(name) && !namesOn('source', awaited).some((one) => one.startsWith(name));
}
