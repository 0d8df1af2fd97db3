// Everything that the command line does with a cluster.

import type { Analysis } from '../core/analysis/analysis';
import type { Destination, Host } from './engine';
import { Transfer } from './engine';
import type { Outcome } from './outcome';
import type { SourceCluster } from './reading';
import type { Task } from './rounds';
import { type FleetTask, Waves } from './waves';

// The types in the events, and the functions that print them.
export { problemsText } from '../core/analysis/findingsTable';
export { planTable } from '../core/analysis/planTable';
export { reportedFinding } from '../core/export/report';
export { describeIntent, describeStep } from '../core/transfer/describe';
export type { Phase, Round } from '../core/transfer/round';
export type { Step } from '../core/transfer/steps';

export { ApiError } from './client';
export type { Host } from './engine';
export type { Listener } from './events';
export { type Endpoint, openKubeconfig } from './kubeconfig';
export { KubeconfigError } from './kubeconfigFile';
export type { ListRequest } from './listing';
export { type Outcome, REFUSED } from './outcome';
export { connect, type Snapshot } from './reader';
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
