import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { commandsIn, PAGES, readersShell } from '../../support/manual';
import { needing } from '../../support/needs';

const SHOP = 'apiVersion: v1\nkind: ServiceAccount\nmetadata: { name: shop, namespace: shop }\n';

/** What the examples take a reader to have. */
const READERS_FILES = {
  'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'shop/templates/account.yaml': SHOP,
  'overlays/prod/kustomization.yaml': 'resources: [account.yaml]\n',
  'overlays/prod/account.yaml': SHOP,
  'team-presets/acme.yaml': 'first: [Secret]\n',
};
const DUMP = 'moveorder dump --kubeconfig source.kubeconfig -n fleet > source.json';
const BACKUP = 'moveorder move --kubeconfig source.kubeconfig -n fleet --to-directory backup';

const moves = (line) => /moveorder (move .*--to-kubeconfig|restore)/.test(line) && !line.includes('--dry-run');

export function manual(begin, source, target) {
  async function reader() {
    const { fleet } = await begin();
    const kubeconfigs = [source, target].map(({ name, kubeconfig }) => [
      `${name}.kubeconfig`,
      readFileSync(kubeconfig),
    ]);
    const shell = readersShell(
      { ...READERS_FILES, ...Object.fromEntries(kubeconfigs) },
      { KUBECONFIG: source.kubeconfig },
    );
    let hasMoved = false;

    async function run(shown) {
      const line = shown
        .replace('-n fleet', `-n ${fleet.namespace}`)
        .replace('moveorder ui', 'exec moveorder ui --no-open --port 0')
        // These servers have no controllers to wait for.
        .replace(/ --wait \w+/, '');
      const child = spawn('sh', ['-c', line], shell);
      child.stdin.on('error', () => {}).end('y\n');
      let printed = '';
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (chunk) => {
          printed += chunk;
          if (line.startsWith('exec') && printed.includes('http://127.0.0.1:')) child.kill('SIGKILL');
        });
      const [status, signal] = await once(child, 'close');
      const isFound = status === 1 && / check /.test(line) && /\d+ errors?\b/.test(printed);
      expect(status === 0 || signal === 'SIGKILL' || isFound, `${shown}\n${printed}`).toBe(true);
      hasMoved ||= moves(line);
      if (moves(line)) await fleet.provisionIn(target);
    }
    return { run, hasMoved: () => hasMoved };
  }

  const commands = PAGES.map((page) => [page, commandsIn(page)]);

  it.each(commands.filter(([, lines]) => lines.some(moves)))('%s', async (_, lines) => {
    let one = await reader();
    for (const line of lines) {
      if (moves(line) && one.hasMoved()) one = await reader();
      await one.run(line);
    }
    expect(one.hasMoved()).toBe(true);
  });

  needing('helm', 'kustomize', 'jq', 'yq').it('the pages that move nothing', async () => {
    const { run } = await reader();
    for (const line of [DUMP, BACKUP]) await run(line);
    const lines = new Set(commands.flatMap(([, own]) => (own.some(moves) ? [] : own)));
    expect(lines.size).toBeGreaterThan(10);
    for (const line of lines) if (line !== DUMP) await run(line);
  });
}
