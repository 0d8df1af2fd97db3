import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { Command, InvalidArgumentError } from 'commander';
import { linkToSettings } from '../core';
import { causeOf } from '../core/util/errors';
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
}

const HOST = '127.0.0.1';
/** Fixed, since a browser keeps saved work by port. */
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

export const ui = new Command('ui')
  .description(`serve the app on ${HOST} and open it in a browser`)
  .option('--port <number>', 'the port to listen on, or 0 for any free one', portOf, DEFAULT_PORT)
  .option('--no-open', 'do not open a browser')
  .addOption(referencesOption())
  .addOption(presetsOption())
  .action(async ({ port, open, references, presets }: Flags) => {
    const fragment = references
      ? await linkToSettings({ assumed: {}, references: await referencesAt(references) })
      : '';
    if (fragment === undefined)
      throw new UsageError('the References are too large for an address. Drop the files on the page instead.');
    const server = await siteServer(presets);
    await once(server.listen(port, HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
      const fault = LISTEN_FAULTS[error.code ?? ''] ?? causeOf(error);
      throw new UsageError(`cannot listen on port ${port}: ${fault}. Choose another with --port.`);
    });
    const url = `http://${HOST}:${(server.address() as AddressInfo).port}/${fragment}`;
    process.stdout.write(`${url}\n`);
    tell('Move Order is running. Press Ctrl+C to stop.');
    if (open) openBrowser(url);
  });
