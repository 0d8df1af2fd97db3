import type { Fix } from '../findings/finding';
import type { Prose } from '../util/prose';
import { say } from '../util/prose';
import { shellCommand } from '../util/shell';

/** A fix that is run on the clusters, and cannot be tried on the loaded objects. */
export const commandFix = (summary: Prose, commands: string[], caveats: Prose[] = []): Fix => ({
  summary,
  commands,
  caveats,
  change: {},
});

// File names rather than variables: were a variable unset, kubectl would talk to another cluster.
export const KUBECONFIGS = { source: 'source.kubeconfig', target: 'target.kubeconfig' };

export const KUBECONFIGS_CAVEAT = say`Put your own files in place of ${{ code: KUBECONFIGS.source }} and ${{ code: KUBECONFIGS.target }}.`;
export const TARGET_CAVEAT = say`Put the target's kubeconfig in place of ${{ code: KUBECONFIGS.target }}.`;

/** Points a kubectl or clusterctl command at one of the two clusters. */
export const onCluster = (side: keyof typeof KUBECONFIGS, command: string): string =>
  command.replace(/^kubectl|^clusterctl \w+( apply)?/, `$& --kubeconfig ${KUBECONFIGS[side]}`);

/** An empty namespace means all. */
export const dumpCommand = (side: keyof typeof KUBECONFIGS, namespace: string): string =>
  `${shellCommand('moveorder', 'dump', '--kubeconfig', KUBECONFIGS[side], ...(namespace ? ['-n', namespace] : ['-A']))} > ${side}.json`;
