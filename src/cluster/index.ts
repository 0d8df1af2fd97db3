// Everything that the command line does with a cluster.

import type { Analysis } from '../core/analysis/analysis';
import type { Destination, Host } from './engine';
import { Transfer } from './engine';
import type { Outcome } from './outcome';
import type { SourceCluster } from './reading';
import type { Task } from './rounds';
import { type FleetTask, Waves } from './waves';

export { ApiError } from './client';
export { dumpCluster } from './dump';
export type { Host } from './engine';
export type { Listener } from './events';
export { Followed } from './followed';
export { type Endpoint, openKubeconfig } from './kubeconfig';
export { KubeconfigError } from './kubeconfigFile';
export type { ListRequest } from './listing';
export { type Outcome, REFUSED } from './outcome';
export { connect } from './reader';
export type { Task } from './rounds';
export { Watch } from './watching';

/** Without a target, a move can only be a dry run. */
export function move(
  source: SourceCluster,
  target: Omit<Destination, 'write'>,
  task: FleetTask,
  host: Host,
): Promise<Outcome> {
  const isOne = !task.batchSize && !task.selector && !(task.waitMs && task.intent === 'resume');
  return (isOne ? new Transfer('move', source, target, task, host) : new Waves(source, target, task, host)).run();
}

/** `backup` has been planned and mutated already. */
export const restore = (
  backup: Analysis,
  target: Omit<Destination, 'write'>,
  task: Task,
  host: Host,
): Promise<Outcome> => new Transfer('restore', { backup }, target, task, host).run();

/** The source is paused while it is read. */
export const backup = (
  source: SourceCluster,
  folder: Omit<Destination, 'reader'>,
  task: Task,
  host: Host,
): Promise<Outcome> => new Transfer('backup', source, folder, task, host).run();
