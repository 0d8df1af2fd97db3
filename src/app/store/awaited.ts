// Files do not outlast a reload. A plan of only some of them must not pass for the whole, so the rest are awaited.
import { listed, plainText } from '../../core/util/prose';
import type { PlanView } from '../../view/types';

export interface NamedInput {
  name: string;
  isTarget?: true;
}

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

/** Such as "extra.yaml and the target are not loaded again". */
function describeAwaited(awaited: readonly NamedInput[]): string {
  const names = [...new Set(awaited.map(({ name, isTarget }) => (isTarget ? 'the target' : name)))];
  return `${plainText(listed(names, 3))} ${names.length > 1 ? 'are' : 'is'} not loaded again`;
}

/** Leaves the verdict open, wherever it is shown. */
export function withAwaited(view: PlanView, awaited: readonly NamedInput[]): PlanView {
  if (awaited.length === 0) return view;
  const { status, summary, open } = view.verdict;
  const doubt = describeAwaited(awaited);
  const verdict: PlanView['verdict'] = {
    ...view.verdict,
    status: status === 'clear' ? 'unknown' : status,
    summary: `This is not the whole check, since ${doubt}. ${summary}`,
    open: [doubt, ...open],
  };
  return { ...view, verdict };
}
