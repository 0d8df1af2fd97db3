// Two model clusters with a fleet, the three promises, and a move that can be made to fail at any write.
import { expect } from 'vitest';
import { ApiClient } from '../../../src/cluster/client';
import { callsForRollback, Mover } from '../../../src/cluster/mover';
import { ClusterReader } from '../../../src/cluster/reader';
import { LivePlanner } from '../../../src/core/analysis/live';
import { transformsFor } from '../../../src/core/analysis/mutation';
import { Catalogue } from '../../../src/core/graph/catalogue';
import { dumpText } from '../../../src/core/transfer/dump';
import { merged } from '../../../src/core/util/json';
import { crd, object } from '../../support/builders';
import { idOf, ModelServer } from './server';

const CAPI = 'cluster.x-k8s.io';
const SEEN = 'clusterctl.cluster.x-k8s.io';
export const PAUSED = `${CAPI}/paused`;
const CUSTOM = [
  `Cluster.${CAPI}`,
  `ClusterClass.${CAPI}`,
  `Machine.${CAPI}`,
  `ClusterResourceSet.addons.${CAPI}`,
  `DockerMachineTemplate.infrastructure.${CAPI}`,
];
const ACCOUNT = 'Account.example.com';
const KINDS = [
  ...['Secret', 'ConfigMap'].map((kind) => ['v1', kind, true]),
  ['v1', 'Namespace', false],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition', false],
  ...[...CUSTOM, ACCOUNT].map((one) => [`${one.slice(one.indexOf('.') + 1)}/v1`, one.split('.')[0], one !== ACCOUNT]),
];
const READY = { initialization: { infrastructureProvisioned: true, controlPlaneInitialized: true } };

function serverNamed(name) {
  const server = new ModelServer(name, KINDS);
  for (const namespace of ['kube-system', 'default']) server.add(object(`Namespace//${namespace}`));
  for (const kind of CUSTOM) server.add(crd(kind, { labels: { [SEEN]: '' } }));
  server.add(crd(ACCOUNT, { scope: 'Cluster', labels: { [SEEN]: '', [`${SEEN}/move-hierarchy`]: '' } }));
  return server;
}

/** Clusters `a` and `b` share a class, a set of add-ons and a template that both own. `c` is plain, with a login of its own. */
function addFleet(source) {
  const add = (id, fields) =>
    source.add(
      merged(object(id, fields), {
        metadata: {
          managedFields: [{ manager: 'capi' }],
          ...(/^(Cluster|Machine)\./.test(id) && { finalizers: ['hold'] }),
        },
      }),
    );
  source.add(object('Namespace//fleet'));
  add(`${ACCOUNT}//shared`, { spec: { region: 'north' } });
  const shape = add(`ClusterClass.${CAPI}/fleet/shape`, { spec: { size: 1 } });
  add(`DockerMachineTemplate.infrastructure.${CAPI}/fleet/of-shape`, { owners: [shape], spec: { size: 1 } });
  const set = add(`ClusterResourceSet.addons.${CAPI}/fleet/cni`, {
    spec: { clusterSelector: { matchLabels: { cni: 'yes' } } },
  });
  add('ConfigMap/fleet/cni', { owners: [set], data: { text: 'one' } });
  add('Secret/fleet/login', { labels: { [`${SEEN}/move`]: '' }, data: { text: 'one' } });
  add('ConfigMap/fleet/unrelated', { data: { text: 'one' } });
  const clusters = ['a', 'b', 'c'].map((name) => {
    const spec = name === 'c' ? {} : { topology: { classRef: { name: 'shape' } } };
    const cluster = add(`Cluster.${CAPI}/fleet/${name}`, {
      labels: name === 'c' ? {} : { cni: 'yes' },
      spec,
      status: READY,
    });
    add(`Secret/fleet/${name}-ca`, { data: { text: 'one' } });
    const bootstrap = { dataSecretName: name === 'c' ? 'login' : `${name}-boot` };
    const machine = add(`Machine.${CAPI}/fleet/${name}-0`, {
      owners: [cluster],
      spec: { clusterName: name, bootstrap },
      status: { nodeRef: { name } },
    });
    add(`Secret/fleet/${name}-boot`, { owners: [machine], data: { text: 'one' } });
    return cluster;
  });
  add(`DockerMachineTemplate.infrastructure.${CAPI}/fleet/of-both`, {
    owners: clusters.slice(0, 2),
    spec: { size: 2 },
  });
}

export class Killed extends Error {}

const isPaused = ({ spec, metadata }) => spec?.paused === true || metadata.annotations?.[PAUSED] !== undefined;
const contentOf = ({ spec, data }) => JSON.stringify([{ ...spec, paused: undefined }, data]);
const isManaged = ({ kind }) => kind !== 'Namespace' && kind !== 'CustomResourceDefinition';
const placeless = (one) => `${one.kind}/${one.metadata.name}`;

export class World {
  source = serverNamed('source');
  target = serverNamed('target');
  /** The writes so far, as `target POST Secret/a-ca`. */
  writes = [];
  /** Is given each write's number. It may change the clusters, and gives the fault for that write, if any. */
  meddle = () => undefined;

  constructor() {
    addFleet(this.source);
    this.target.add(object('Namespace//other'));
    this.foreign = [this.target.add(object('Secret/other/login', { data: { text: 'theirs' } }))];
    this.remember();
  }

  /** What has to exist from now on, with its content. */
  remember() {
    this.wanted = new Map(
      this.source
        .all()
        .filter(isManaged)
        .map((one) => [placeless(one), contentOf(one)]),
    );
  }

  edit(id, patch) {
    const current = this.source.objects.get(id);
    if (!current || current.metadata.deletionTimestamp) return;
    this.wanted.set(placeless(current), contentOf(this.source.store(merged(current, patch))));
  }

  held(server) {
    return new Map(
      server
        .all()
        .filter((one) => isManaged(one) && one.metadata.namespace !== 'other' && !one.metadata.deletionTimestamp)
        .map((one) => [placeless(one), one]),
    );
  }

  /** The three promises, and that no controller would make or destroy a machine. Plain code, since it runs after every write. */
  broken() {
    const [source, target] = [this.held(this.source), this.held(this.target)];
    const faults = [];
    for (const [key, content] of this.wanted) {
      if (![source, target].some((side) => side.has(key) && contentOf(side.get(key)) === content))
        faults.push(`${key} is whole nowhere`);
    }
    const running = [this.source, this.target].map((server) =>
      server
        .all('Cluster')
        .filter((one) => !isPaused(one))
        .map(({ metadata }) => metadata.name),
    );
    for (const name of running[0].filter((one) => running[1].includes(one))) faults.push(`${name} runs twice`);
    for (const [at, side] of [source, target].entries()) {
      for (const name of running[at]) {
        const parts = [
          `Cluster/${name}`,
          `Machine/${name}-0`,
          `Secret/${name}-ca`,
          `Secret/${name}-boot`,
          name === 'c' ? 'Secret/login' : 'ClusterClass/shape',
        ];
        for (const part of parts.filter((one) => !side.has(one))) faults.push(`${name} runs without ${part}`);
      }
    }
    for (const one of this.foreign) {
      const now = this.target.objects.get(idOf(one));
      if (now?.metadata.uid !== one.metadata.uid || contentOf(now) !== contentOf(one))
        faults.push(`${idOf(one)} of the target was harmed`);
    }
    if (!source.has('ConfigMap/unrelated')) faults.push('something unplanned was deleted');
    return faults;
  }

  clientFor(server, run) {
    const send = (method, path, body) => {
      if (run.isKilled) throw new Killed();
      const isWrite = method !== 'GET' && !/dryRun|accessreviews/.test(path);
      const fault = isWrite ? this.meddle(this.writes.length) : undefined;
      if (isWrite)
        this.writes.push(
          `${server.name} ${method} ${method === 'POST' ? placeless(body) : path.split('/').slice(-2).join('/')}`,
        );
      const isApplied = !fault || /after|lost/.test(fault);
      const reply = isApplied ? server.handle(method, path, body && structuredClone(body)) : undefined;
      if (isWrite) run.faults.push(...this.broken().map((one) => `${one}, after ${this.writes.at(-1)}`));
      run.isKilled = /^kill/.test(fault);
      if (run.isKilled) throw new Killed();
      if (fault === 'lost') return new Error('socket hang up');
      const refusal = fault && {
        status: Number.parseInt(fault, 10),
        body: { reason: 'Conflict', message: 'injected' },
      };
      return { warnings: [], retryAfterMs: 0, ...(refusal || structuredClone(reply)) };
    };
    return Object.assign(new ApiClient({}, new AbortController().signal, () => {}), {
      hasAnswered: true,
      attempt: async (...request) => send(...request),
      pause: async () => {},
    });
  }

  readerFor(server, run = { faults: [] }) {
    return new ClusterReader(this.clientFor(server, run), new Catalogue(), () => {});
  }

  async dump(side, namespace = 'fleet') {
    return dumpText((await this.readerFor(this[side]).dump(namespace)).manifests);
  }

  /** One run of the command. Gives `done`, `killed`, `rolled back`, or the codes of the errors that refused it. */
  async run(intent, task = {}, listener = () => {}) {
    const run = { isKilled: false, faults: [] };
    const renaming = (analysis, to) =>
      transformsFor(to ? [{ type: 'renameNamespace', with: { from: 'fleet', to }, enabled: true }] : [], analysis);
    const planner = new LivePlanner({
      settings: { preset: 'clusterctl', namespace: 'fleet', assumed: {} },
      transformsFor: async (...given) => renaming(...given),
    });
    const readers = { source: this.readerFor(this.source, run), target: this.readerFor(this.target, run) };
    const mover = new Mover(readers, planner, { namespace: 'fleet', ignore: [], concurrency: 1, ...task }, listener);
    const never = new AbortController().signal;
    const attempt = async () => {
      const first = await mover.assess(intent);
      const errors = first.round.findings.filter(({ severity }) => severity === 'error');
      if (errors.length > 0) return [...new Set(errors.map(({ code }) => code))].join();
      try {
        await mover.run(first, intent, never);
        return 'done';
      } catch (error) {
        if (!callsForRollback(error)) throw error;
        await mover.run(await mover.assess('rollback'), 'rollback', never);
        return 'rolled back';
      }
    };
    const outcome = await attempt().catch((error) => (error instanceof Killed ? 'killed' : Promise.reject(error)));
    expect(run.faults).toEqual([]);
    return outcome;
  }

  /** Each side's objects, with their owners by name, and anything that a move should not have left on them. */
  state() {
    const describe = (one) => {
      const { ownerReferences = [], annotations = {}, managedFields = [], deletionTimestamp } = one.metadata;
      const extras = [
        isPaused(one) && 'paused',
        deletionTimestamp && 'ending',
        ...Object.keys(annotations),
        ...managedFields.map(({ manager }) => manager !== 'capi' && manager),
      ];
      return [
        idOf(one).replace(/\..*?\//, '/'),
        ...ownerReferences.map(({ name }) => `<${name}`).sort(),
        ...extras.filter(Boolean),
      ].join(' ');
    };
    const of = (server) =>
      server
        .all()
        .filter((one) => isManaged(one) && one.metadata.namespace !== 'other')
        .map(describe)
        .sort();
    return { source: of(this.source), target: of(this.target) };
  }
}
