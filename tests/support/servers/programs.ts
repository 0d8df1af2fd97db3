// Real Kubernetes programs on 127.0.0.1, which the tests start and stop.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { lacking, unless } from '../needs';
import { ApiServer } from './apiServer';
import { Etcd } from './etcd';

export const LACKING = lacking('etcd', 'kube-apiserver', 'kube-controller-manager');

const UNUSED_APIS = [
  'autoscaling/v1',
  'autoscaling/v2',
  'certificates.k8s.io/v1',
  'flowcontrol.apiserver.k8s.io/v1',
  'networking.k8s.io/v1/ingressclasses',
  'networking.k8s.io/v1/ingresses',
  'networking.k8s.io/v1/networkpolicies',
  'node.k8s.io/v1',
  'policy/v1',
  'resource.k8s.io/v1',
  'scheduling.k8s.io/v1',
  'storage.k8s.io/v1',
  'apps/v1/controllerrevisions',
  'apps/v1/replicasets',
];

/** A move lists every kind some twenty times, so the servers leave out the kinds that no test has. */
const FEWER_KINDS = {
  'runtime-config': UNUSED_APIS.map((api) => `${api}=false`).join(),
  'disable-admission-plugins':
    'Priority,RuntimeClass,DefaultStorageClass,DefaultIngressClass,PersistentVolumeClaimResize',
  'enable-priority-and-fairness': false,
};

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export class Programs {
  children = [];
  folder = mkdtempSync(join(tmpdir(), 'moveorder-servers-'));

  run(program, flags) {
    const log = openSync(join(this.folder, 'log'), 'a');
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    // They live for a minute, so memory is cheaper than collecting it.
    const env = { ...process.env, GOGC: '400' };
    this.children.push(spawn(program, args, { cwd: this.folder, env, stdio: ['ignore', log, log] }));
  }

  /** The servers share one etcd. */
  async start(servers) {
    const [clientPort, peerPort, ...ports] = await freePorts(2 + servers.length);
    servers[0].etcd.start(this, clientPort, peerPort);
    await Promise.all(servers.map((server, at) => server.start(this, ports[at])));
  }

  get log() {
    return readFileSync(join(this.folder, 'log'), 'utf8').slice(-3000);
  }

  async stop() {
    const running = this.children.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
    await Promise.all(running.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
    rmSync(this.folder, { recursive: true });
  }
}

/** A suite with an API server for each name. They share one etcd, and `body` gets them before they have started. */
export function describeWithServers(title, names, body) {
  unless(LACKING).describe(title, () => {
    const etcd = new Etcd();
    const servers = names.map((name) => new ApiServer(name, etcd, FEWER_KINDS));
    let programs = null;
    beforeAll(async () => {
      programs = new Programs();
      await programs.start(servers);
    }, 200_000);
    afterAll(() => programs.stop());
    body(...servers);
  });
}
