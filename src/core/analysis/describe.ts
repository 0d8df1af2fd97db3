import { moveCommand, type Printed, restoreCommand } from '../target/commands';
import { asMarked, type MoveDescription, type OwnFiles } from '../target/description';
import { emergencyIn } from '../target/halfMoved';
import { chosenLanes } from '../workspace/settings';
import type { Analysis } from './analysis';
import { mixUpIn } from './mixUp';
import { renamesIn } from './renames';

/** `renamed` maps each source namespace to its name in the target, where the two differ. */
export function describeMove(
  analysis: Analysis,
  renamed: ReadonlyMap<string, string> | undefined = analysis.target?.sides.renamed,
): MoveDescription {
  const { input, settings, resolved, assignment, target } = analysis;
  const { own = {}, mutators = [], variables = {} } = settings;
  const isLoaded = input.inventory.objects.length > 0;
  const namespace = (isLoaded ? assignment.move?.discovery.namespace : undefined) ?? settings.namespace;
  const hasMutators = own.mutators !== undefined || mutators.some(({ enabled }) => enabled);
  const byStep = renamesIn(mutators).get(namespace ?? '');
  const landing = renamed ? renamed.get(namespace ?? '') : (settings.toNamespace ?? byStep);
  const move: MoveDescription = {
    namespace,
    clusters: resolved.lanes === 'move' ? settings.clusters : undefined,
    batchSize: assignment.move?.isBackup || resolved.lanes !== 'move' ? undefined : settings.batchSize,
    toNamespace: settings.toNamespace ?? (byStep || own.mutators ? undefined : landing),
    landing,
    lanes: isLoaded ? resolved.lanes : chosenLanes(settings),
    preset: settings.order ? undefined : resolved.preset,
    isBackup: assignment.move?.isBackup ?? false,
    hasReferences: Boolean(settings.references?.length),
    hasMutators,
    assumed: settings.assumed,
    variables: input.variables.map(({ name }) => name).filter((name) => Object.hasOwn(variables, name)),
    own,
  };
  return asMarked(move, target?.interruption?.mark);
}

/** The command that starts this move, or restores this backup. Undefined if neither is the next step. */
export function startCommand(analysis: Analysis, own?: OwnFiles): Printed | undefined {
  const { assignment, planned, target } = analysis;
  if (
    !assignment.move ||
    assignment.deletes ||
    planned.length === 0 ||
    target?.moment === 'after' ||
    isStartRuledOut(analysis)
  )
    return undefined;
  const move = { ...describeMove(analysis), ...(own && { own }) };
  return move.isBackup ? restoreCommand(move) : moveCommand(move);
}

/** A move is under way already, or it is not known which cluster is which. */
export const isStartRuledOut = (analysis: Analysis): boolean =>
  emergencyIn(analysis.review) !== undefined ||
  mixUpIn(analysis) !== undefined ||
  analysis.target?.hasWrongClusters === true;
