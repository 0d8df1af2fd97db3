import type { StrategyName } from '../lanes/options';
import { shellCommand } from '../util/shell';

/** Creates a backup's objects in the order of this file, under the names that the app gives its downloads. */
export function restoreCommand(
  orderFile: string,
  lanes: StrategyName,
  isMutated: boolean,
  hasReferences = false,
): string {
  return shellCommand(
    ...['moveorder', 'restore', 'backup', '--order', orderFile],
    ...(lanes === 'move' ? [] : ['--lanes', lanes]),
    ...(hasReferences ? ['--references', 'references.yaml'] : []),
    ...(isMutated ? ['--mutators', 'mutators.yaml'] : []),
    ...['--kubeconfig', 'target.kubeconfig'],
  );
}
