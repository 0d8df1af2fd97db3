// Drops the choices about an input or a namespace when that goes. The engine drops those that depend on objects.
import type { NamedInput } from '../../core/workspace/settings';
import type { Settings } from '../../view/types';
import { stillAwaited } from './awaited';

/** The part of a workspace that says what its choices are about. */
export interface Scoped {
  inputs: readonly (NamedInput & { isCutDown?: true })[];
  /** The inputs that the work had before a reload, and that are not back yet. */
  awaited: readonly NamedInput[];
  settings: Settings;
  /** The names of the inputs that were loaded when a choice about them was last made. */
  chosenFor: readonly string[];
  /** The choices that the latest change dropped, in words. */
  dropped: readonly string[];
}

const ABOUT_INPUT = ['namespace', 'clusters', 'assumed', 'variables', 'tried'] as const;
const ABOUT_PLAN = { tried: undefined, sendersVerdict: undefined };

/** Choices about one cluster make no sense for the next. The rules do. */
export function withoutClusterChoices(settings: Settings): Settings {
  return {
    ...settings,
    namespace: undefined,
    clusters: undefined,
    batchSize: undefined,
    assumed: {},
    variables: undefined,
    moment: undefined,
    ...ABOUT_PLAN,
  };
}

export function droppedBetween(before: Settings, after: Settings): string[] {
  const count = (values: object = {}): number => Object.values(values).filter((value) => value !== undefined).length;
  const has = (key: 'clusters' | 'assumed' | 'variables' | 'tried'): boolean => count(after[key]) < count(before[key]);
  return [
    before.namespace !== after.namespace && (before.namespace ? `the namespace ${before.namespace}` : 'all namespaces'),
    before.delete === true && !after.delete && 'the Delete view',
    has('clusters') && 'the choice of Clusters',
    has('assumed') && 'the changed assumptions',
    has('variables') && 'the template values',
    has('tried') && (count(after.tried) > 0 ? 'some tried fixes' : 'the tried fixes'),
  ].filter((words) => words !== false);
}

const sourcesOf = ({ inputs }: Scoped): Scoped['inputs'] => inputs.filter(({ isTarget }) => !isTarget);

/** `wanted`, without the choices that applied only to `before`. */
export function withoutStaleSettings(before: Scoped, wanted: Scoped): Omit<Scoped, 'inputs'> {
  const [had, sources] = [sourcesOf(before), sourcesOf(wanted)];
  const isLoaded = (name: string): boolean => sources.some((input) => input.name === name);
  const differs = (key: keyof Settings): boolean => before.settings[key] !== wanted.settings[key];
  const hasLostInput = had.some(({ name }) => !isLoaded(name));
  const isEmptied = hasLostInput && sources.length === 0;
  const isReplaced = isEmptied || (hasLostInput && before.chosenFor.length > 0 && !before.chosenFor.some(isLoaded));

  let { settings } = wanted;
  if (isReplaced) settings = withoutClusterChoices(settings);
  else if (differs('namespace')) settings = { ...settings, clusters: undefined, ...ABOUT_PLAN };
  else if (differs('clusters')) settings = { ...settings, ...ABOUT_PLAN };
  else if (hasLostInput) settings = { ...settings, sendersVerdict: undefined };
  const awaited = stillAwaited(wanted.awaited, before.inputs, wanted.inputs);
  if (settings.moment && ![...wanted.inputs, ...awaited].some(({ isTarget }) => isTarget) && sources.length > 0)
    settings = { ...settings, moment: undefined };

  const isChosenAnew = isReplaced || before.chosenFor.length === 0 || ABOUT_INPUT.some(differs);
  // A cut-down copy stands in for the real manifests, so its choices carry over to them.
  const names = sources.filter(({ isCutDown }) => !isCutDown).map(({ name }) => name);
  return {
    settings,
    awaited,
    // Forget removed inputs, since another may take the same name.
    chosenFor: isChosenAnew ? names : before.chosenFor.filter(isLoaded),
    dropped: isEmptied ? [] : droppedBetween(wanted.settings, settings),
  };
}
