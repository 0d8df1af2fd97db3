import { Command, Option } from 'commander';
import { ApiError, dumpCluster, type Endpoint, type Listener, openKubeconfig } from '../cluster';
import type { References } from '../core';
import { groupBy } from '../core/util/collections';
import { counted } from '../core/util/prose';
import { exitSoon, KUBECONFIG_HELP } from './connecting';
import { keyForDumping } from './dumpKey';
import { EXIT_FINDINGS } from './exit';
import { tell } from './output';
import { drawLine } from './progress';
import { referencesAt, referencesOption } from './references';

interface Flags {
  kubeconfig?: string;
  context?: string;
  namespace?: string;
  allNamespaces?: true;
  references?: string[];
}

/** An empty namespace means all. */
async function dumpAndTell(endpoint: Endpoint, namespace: string, references: readonly References[]): Promise<string> {
  let count = 0;
  const listener: Listener = (event) => {
    if (event.type !== 'listed') return;
    count += event.count;
    drawLine(`Read ${counted(count, 'object')} from ${endpoint.context}: ${event.groupKind}`);
  };
  const request = { namespace, references, key: keyForDumping() };
  const dumping = dumpCluster(endpoint, request, listener).finally(() => drawLine(''));
  const { manifests, unlisted, text, clusterCount } = await dumping;
  for (const [reason, kinds] of groupBy(unlisted, ([, why]) => why))
    tell(
      `warning: Could not list (${reason}): ${kinds
        .map(([kind]) => kind)
        .sort()
        .join(', ')}. A plan of this dump says so too.`,
    );
  tell(
    `Read ${counted(manifests.length, 'object')} of ${namespace ? `namespace ${namespace}` : 'all namespaces'} from ${endpoint.context}, with ${counted(clusterCount, 'Cluster')} and no value that could be a credential.`,
  );
  return text;
}

export const dump = new Command('dump')
  .description('print all that a plan needs of a cluster, as JSON and with no credentials; it only reads')
  .option('--kubeconfig <file>', KUBECONFIG_HELP)
  .option('--context <name>', 'default: the current one')
  .option('-n, --namespace <name>', "the namespace to read (default: the context's, or else all)")
  .addOption(new Option('-A, --all-namespaces', 'read all namespaces').conflicts('namespace'))
  .addOption(referencesOption())
  .action(async (flags: Flags) => {
    const references = await referencesAt(flags.references);
    const endpoint = await openKubeconfig(flags.kubeconfig, flags.context);
    try {
      process.stdout.write(
        await dumpAndTell(
          endpoint,
          flags.allNamespaces ? '' : (flags.namespace ?? endpoint.namespace ?? ''),
          references,
        ),
      );
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      tell(`error: ${endpoint.context} at ${endpoint.server} could not be read: ${error.message}.`);
      exitSoon(EXIT_FINDINGS);
    }
  });
