import type { Input } from './input';

/** Why no manifests may be written from this input: they would pass for the whole, and not be. */
export function obstacleToWriting({ problems, lacksValues, isCutDown, inventory }: Input): string | undefined {
  const [problem] = problems;
  if (isCutDown) return 'The objects are cut down. Load the manifests themselves';
  if (problem) return `The input was not read whole. Mend ${problem.file}, line ${problem.line}`;
  if (inventory.objects.at(-1)?.isOnlyOnTarget) return 'Some objects have left the source already. Finish the move';
  return lacksValues ? 'The dump has no Secret values. Load a backup' : undefined;
}

/** The same for the result of mutators, where it also matters which of two definitions is meant. */
export function obstacleToResult(input: Input): string | undefined {
  const [conflict] = input.conflicts;
  return (
    obstacleToWriting(input) ?? (conflict && `${conflict.kept.id} is defined twice with different content. Remove one`)
  );
}
