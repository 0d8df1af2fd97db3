import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { openKubeconfig } from '../cluster';
import { linkToSettings, type References } from '../core';
import { causeOf } from '../core/util/errors';
import { shellCommand } from '../core/util/shell';
import { ClusterBridge } from './clusterBridge';
import { UsageError } from './exit';
import { tell } from './output';
import { presetsOption } from './presets';
import { referencesAt, referencesOption } from './references';
import { siteServer } from './siteServer';

interface Flags {
  port: number;
  open: boolean;
  references?: string[];
  presets?: string;
  kubeconfig?: string;
  context?: string;
  toKubeconfig?: string;
  toKubeconfigContext?: string;
  namespace?: string;
}

const HOST = '127.0.0.1';
/** The port is fixed, because a browser keeps saved work separately for each port. */
const DEFAULT_PORT = 4680;

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

const LISTEN_FAULTS: Record<string, string> = { EADDRINUSE: 'it is in use', EACCES: 'permission denied' };

function portOf(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

function openBrowser(url: string): void {
  const [program = 'xdg-open', ...args] = OPENERS[process.platform] ?? [];
  const giveUp = (): void => tell('No browser could be opened. Open the address yourself.');
  // Detached, so that Ctrl+C does not close the browser too.
  spawn(program, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', giveUp)
    .on('exit', (status) => status && giveUp());
}

/** Undefined unless a flag asks for a cluster. */
async function bridgeFor(flags: Flags, references: readonly References[]): Promise<ClusterBridge | undefined> {
  const { kubeconfig, context, toKubeconfig, toKubeconfigContext, namespace } = flags;
  const hasTarget = (toKubeconfig ?? toKubeconfigContext) !== undefined;
  if (!hasTarget && (kubeconfig ?? context ?? namespace) === undefined) return undefined;
  const source = await openKubeconfig(kubeconfig, context);
  const target = hasTarget ? await openKubeconfig(toKubeconfig ?? kubeconfig, toKubeconfigContext) : undefined;
  const named = (flag: string, file: string | undefined): string[] => (file ? [flag, resolve(file)] : []);
  const toFile = toKubeconfig ?? kubeconfig;
  const clusters =
    target && toFile
      ? shellCommand(
          ...[...named('--kubeconfig', kubeconfig), '--kubeconfig-context', source.context],
          ...[...named('--to-kubeconfig', toFile), '--to-kubeconfig-context', target.context],
        )
      : undefined;
  return new ClusterBridge({
    source,
    target,
    namespace: namespace ?? source.namespace ?? '',
    references,
    flags: {
      clusters,
      references: shellCommand(...(flags.references ?? []).flatMap((file) => named('--references', file))),
    },
  });
}

async function fragmentFor(references: readonly References[]): Promise<string> {
  const fragment = references.length > 0 ? await linkToSettings({ assumed: {}, references }) : '';
  if (fragment === undefined)
    throw new UsageError('the References are too large for an address. Drop the files on the page instead.');
  return fragment;
}

export const ui = new Command('ui')
  .description(`serve the app on ${HOST} and open it in a browser, on your clusters if you name them; it only reads`)
  .option('--port <number>', 'the port to listen on, or 0 for any free one', portOf, DEFAULT_PORT)
  .option('--no-open', 'do not open a browser')
  .option('--kubeconfig <file>', "the source's kubeconfig")
  .option('--context <name>', "the source's context (default: the current one)")
  .option('--to-kubeconfig <file>', "the target's kubeconfig")
  .option('--to-kubeconfig-context <name>', "the target's context (default: the current one)")
  .option('-n, --namespace <name>', "the namespace to read (default: the context's, or else all)")
  .addOption(referencesOption())
  .addOption(presetsOption())
  .action(async (flags: Flags) => {
    const { port, open } = flags;
    const references = await referencesAt(flags.references);
    const bridge = await bridgeFor(flags, references);
    const fragment = bridge ? `#clusters=${bridge.token}` : await fragmentFor(references);
    const server = await siteServer(flags.presets, bridge);
    await once(server.listen(port, HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
      const fault = LISTEN_FAULTS[error.code ?? ''] ?? causeOf(error);
      throw new UsageError(`cannot listen on port ${port}: ${fault}. Choose another with --port.`);
    });
    const url = `http://${HOST}:${(server.address() as AddressInfo).port}/${fragment}`;
    process.stdout.write(`${url}\n`);
    tell('Move Order is running. Press Ctrl+C to stop.');
    if (open) openBrowser(url);
  });
