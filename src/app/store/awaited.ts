// A reload loses the files. They are listed as awaited, so that a plan of some is not taken for the whole.
import type { NamedInput } from '../../core/workspace/settings';

export const namesOn = (side: 'source' | 'target', inputs: readonly NamedInput[]): string[] =>
  inputs.filter(({ isTarget = false }) => isTarget === (side === 'target')).map(({ name }) => name);

/** Any target replaces the awaited one. A source with a new name counts as a newer dump of all the sources. */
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

/** False if a source had the same name, since the target was then renamed to "dump.json (2)". */
export function isAwaitedTarget(name: string, awaited: readonly NamedInput[]): boolean {
  return namesOn('target', awaited).includes(name) && !namesOn('source', awaited).some((one) => one.startsWith(name));
}
