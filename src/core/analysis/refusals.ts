import { assumptionOfUnrendered } from '../findings/needsRendering';
import type { KubeObject } from '../kube/object';
import { plainText } from '../util/prose';
import type { Input } from './input';

/**
 * Why these objects may not be written as manifests, which would look complete and not be. Every export, `mutate` and
 * `restore` ask here, in the app too.
 */
export function refusalToWrite(input: Input, objects: readonly KubeObject[]): string | undefined {
  const {
    problems: [problem],
    duplicates: [duplicate],
    needsRendering: [needsRendering],
  } = input;
  if (input.isCutDown) return 'The objects are cut down. Load the manifests themselves.';
  if (problem) return `The input was not read whole. Mend ${problem.file}, line ${problem.line}.`;
  if (needsRendering) {
    const { text, command } = assumptionOfUnrendered(needsRendering);
    return `${plainText(text)}${command ? ` Run: ${command}` : ''}`;
  }
  if (input.inventory.objects.at(-1)?.isOnlyOnTarget)
    return 'Some objects have left the source already. Finish the move.';
  if (input.lacksValues)
    return 'A dump omits every value that could be a credential. Load a backup, from "move --to-directory".';
  if (duplicate) return `${duplicate.kept.id} is defined twice with different content. Remove one.`;
  return objects.length === 0 ? 'This plan creates no objects, and deletes none.' : undefined;
}
