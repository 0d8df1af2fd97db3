import { expect } from 'vitest';
import { startMoveorder } from '../../support/cli';
import { hasMarker } from '../../support/marked';
import { fileWith } from '../../support/scratch';
import { kubeconfigThrough } from '../../support/servers/between';
import { createWatched } from './controller';
import { Fleet, objectIn } from './fleet';

/** Runs the command. Whatever it does, it prints no Secret's value. */
export function run(args, options) {
  const running = startMoveorder(args, options);
  const checked = running.then((result) => {
    expect(hasMarker(result.stdout + result.stderr), 'a Secret was printed').toBe(false);
    return result;
  });
  return Object.assign(checked, { child: running.child });
}

export async function succeeding(running) {
  const result = await running;
  expect(result.status, result.stdout + result.stderr).toBe(0);
  return result;
}

export async function dumpFile(server, namespace) {
  const { stdout } = await succeeding(run(['dump', '--kubeconfig', server.kubeconfig, '-n', namespace]));
  return fileWith('dump.json', stdout);
}

/** One fleet between two servers, and what is expected of it. */
class Trial {
  constructor(source, target, fleet, harm, original) {
    Object.assign(this, { source, target, fleet, harm, original });
    this.lease = objectIn(fleet.namespace)('coordination.k8s.io/v1', 'Lease', 'moveorder');
  }

  move(flags = [], { from = this.source.kubeconfig, to = this.target.kubeconfig, ...options } = {}) {
    const yes = 'input' in options ? [] : ['--yes'];
    const { namespace } = this.fleet;
    return run(['move', '--kubeconfig', from, '--to-kubeconfig', to, '-n', namespace, ...yes, ...flags], options);
  }

  /** `meddle` gets each write as a line, such as `target POST /api/… {…}`, a function that passes it on, and the process. */
  async moveThrough(meddle, flags = []) {
    const through = (server) =>
      kubeconfigThrough(server, ({ method, url, body }, pass) =>
        meddle(`${server.name} ${method} ${url} ${body}`, pass, running.child),
      );
    const running = this.move(flags, { from: await through(this.source), to: await through(this.target) });
    return running;
  }

  /** Kills the move once a server has carried out such a write, before that is answered. */
  async killAfter(write, flags = [], { keepsLease = false } = {}) {
    const { status, stderr } = await this.moveThrough(
      async (line, pass, child) => {
        const answer = child.killed ? undefined : await pass();
        if (write.test(line)) child.kill('SIGKILL');
        return child.killed ? undefined : answer;
      },
      ['--concurrency', '1', ...flags],
    );
    expect(status, stderr).toBe('SIGKILL');
    // The next run would wait for it to run out.
    await (keepsLease
      ? this.source.patch(this.lease, { spec: { leaseDurationSeconds: 1 } })
      : this.source.remove(this.lease));
  }

  async newWrites() {
    return [...(await this.source.newWrites()), ...(await this.target.newWrites())];
  }

  /** It runs on this server as it did at first, nothing of it is on the other, and no harm was done at any instant. */
  async expectOnlyIn(server) {
    const other = server === this.source ? this.target : this.source;
    expect(await this.harm()).toEqual([]);
    expect(await this.fleet.stateIn(server)).toEqual(this.original);
    expect(await this.fleet.stateIn(other)).toEqual([]);
    expect(await this.source.get(this.lease)).toBeUndefined();
  }

  async expectRefused(running, ...reasons) {
    const { status, stderr } = await running;
    for (const reason of [...reasons, 'othing was written']) expect(stderr).toContain(reason);
    expect([status, await this.newWrites()]).toEqual([1, []]);
  }
}

export async function newTrial(source, target, names) {
  const fleet = new Fleet(names);
  const harm = await createWatched(fleet, source);
  const trial = new Trial(source, target, fleet, harm, await fleet.stateIn(source));
  await trial.newWrites();
  return trial;
}
