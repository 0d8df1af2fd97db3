// What to say once a run is over: what was not checked, and the commands that come next.

import type { Outcome } from '../../cluster';
import { shellCommand } from '../../core/util/shell';
import { ownFilesOf, type PlanFlags } from '../planning';

export interface ClusterFlags {
  kubeconfig: string | undefined;
  context: string | undefined;
}

export interface CommandLine {
  program: string;
  /** Absent for a restore. */
  source?: ClusterFlags & { namespace: string; flags: PlanFlags };
  target: ClusterFlags;
}

const flag = (name: string, value: string | undefined): string[] => (value ? [name, value] : []);

/** The command ignores `not-provisioned`, because Clusters that the target never took over have no status. */
function moveBack(
  { clusters, namespace }: NonNullable<Outcome['handed']>,
  { program, source, target }: CommandLine,
): string {
  const route = shellCommand(
    'move',
    ...flag('--kubeconfig', target.kubeconfig),
    ...flag('--kubeconfig-context', target.context),
    ...flag('--to-kubeconfig', source?.kubeconfig ?? 'source.kubeconfig'),
    ...flag('--to-kubeconfig-context', source?.context),
    ...flag('-n', namespace),
    ...flag('--to-namespace', source?.namespace === namespace ? undefined : source?.namespace),
    ...clusters.flatMap((name) => ['--cluster', name]),
  );
  // These decide what a Cluster needs, and in which order it can be created.
  const { references, order } = ownFilesOf(source?.flags ?? {}) ?? {};
  const reminder = !source?.kubeconfig && '# first: (umask 077; kubectl config view --flatten > source.kubeconfig)';
  return [program, route, references, order, '--ignore not-provisioned', reminder].filter(Boolean).join(' ');
}

export function waysBack({ result, handed }: Outcome, route: CommandLine): [purpose: string, command: string][] {
  const isMovable = result === 'unwell' && handed && handed.clusters.length > 0 && route.source;
  return isMovable ? [['To move them back, run:', moveBack(handed, route)]] : [];
}

export function withUnchecked(outcome: Outcome, { target }: CommandLine): Outcome {
  const { handed, isSuccess, message } = outcome;
  if (!isSuccess || !handed?.clusters.length) return outcome;
  const look = shellCommand(
    'kubectl',
    ...flag('--kubeconfig', target.kubeconfig),
    ...flag('--context', target.context),
    ...flag('-n', handed.namespace),
    'get',
    'clusters.cluster.x-k8s.io,machines.cluster.x-k8s.io',
  );
  return {
    ...outcome,
    message: `${message} It was not checked that the target's controllers take over, which --wait does. To check, run: ${look}`,
  };
}
