import { describe, expect, it } from 'vitest';
import { differenceOf, fieldsIn } from '../../../src/core/target/difference';
import { merged } from '../../../src/core/util/json';
import { live, object } from '../../support/builders';
import { readingsOf } from '../../support/planning';
import { cluster, compared, dumped, lines } from './support';

const INFRA = 'infrastructure.cluster.x-k8s.io';
const PLANE = 'KubeadmControlPlane.controlplane.cluster.x-k8s.io/fleet/a';
const TEMPLATE = { kind: 'DevMachineTemplate', name: 'small' };
const OLD = {
  replicas: 3,
  rolloutStrategy: { rollingUpdate: { maxSurge: 1 } },
  machineTemplate: {
    infrastructureRef: { ...TEMPLATE, apiVersion: `${INFRA}/v1beta1`, namespace: 'fleet', uid: 'u' },
    nodeDrainTimeout: '1m30.5s',
  },
  kubeadmConfigSpec: {
    preKubeadmCommands: ['swapoff -a'],
    clusterConfiguration: {
      kind: 'ClusterConfiguration',
      clusterName: 'a',
      apiServer: { extraArgs: { b: 'x', a: '' } },
    },
  },
};
/** As the target gives it back at v1beta1. */
const RETURNED = merged(OLD, {
  machineTemplate: { infrastructureRef: { apiVersion: `${INFRA}/v1beta2`, uid: null }, nodeDrainTimeout: '1m30s' },
  kubeadmConfigSpec: { clusterConfiguration: { kind: null, clusterName: null } },
});
const STORED = {
  replicas: 3,
  rollout: { strategy: { rollingUpdate: { maxSurge: 1 } } },
  machineTemplate: {
    spec: { infrastructureRef: { ...TEMPLATE, apiGroup: INFRA }, deletion: { nodeDrainTimeoutSeconds: 90 } },
  },
  kubeadmConfigSpec: {
    preKubeadmCommands: ['swapoff -a'],
    clusterConfiguration: {
      apiServer: {
        extraArgs: [
          { name: 'a', value: '' },
          { name: 'b', value: 'x' },
        ],
      },
    },
  },
};
const CONVERTED = { 'cluster.x-k8s.io/conversion-data': '{}' };

function lost(spec, held) {
  const [sent, copy] = [{ version: 'v1beta1', spec }, held].map(
    (one) => readingsOf([object(PLANE, one)])[0].manifests[0],
  );
  return fieldsIn(differenceOf(sent, copy, true)).map((path) => path.split('.').at(-1));
}

describe('a copy that has been through v1beta2', () => {
  const returned = (patch = {}) => ({ version: 'v1beta1', annotations: CONVERTED, spec: merged(RETURNED, patch) });

  it('is whole without what conversion drops or rewrites', () => {
    expect(lost(OLD, returned())).toEqual([]);
  });

  it.each([
    [{ machineTemplate: { nodeDrainTimeout: '1m29s' } }, 'nodeDrainTimeout'],
    [{ machineTemplate: { nodeDrainTimeout: null } }, 'nodeDrainTimeout'],
    [{ machineTemplate: { infrastructureRef: { name: 'large' } } }, 'name'],
    [{ machineTemplate: { infrastructureRef: { apiVersion: 'example.com/v1beta1' } } }, 'apiGroup'],
    [{ kubeadmConfigSpec: { clusterConfiguration: { apiServer: { extraArgs: { b: null } } } } }, 'b'],
  ])('has still lost something with %j', (patch, field) => {
    expect(lost(OLD, returned(patch))).toEqual([field]);
  });

  it('has lost a reference to another namespace', () => {
    const foreign = merged(OLD, { machineTemplate: { infrastructureRef: { namespace: 'shared' } } });
    expect(lost(foreign, returned())).toEqual(['namespace']);
  });

  it('is the only kind of copy that may lack a removed field', () => {
    expect(lost(OLD, { version: 'v1beta1', spec: RETURNED })).toEqual(['kind', 'clusterName']);
  });
});

describe('a copy at v1beta2', () => {
  it('is compared where each field has gone', () => {
    const stored = (patch) => ({ version: 'v1beta2', spec: merged(STORED, patch) });
    expect([
      lost(OLD, stored({})),
      lost(OLD, stored({ rollout: null })),
      lost(OLD, stored({ machineTemplate: { spec: { deletion: { nodeDrainTimeoutSeconds: 9 } } } })),
    ]).toEqual([[], ['rollout'], ['nodeDrainTimeoutSeconds']]);
  });

  it('is verified between two dumps, which say what they omit', () => {
    const side = (version, spec, uid) => {
      const owner = cluster(version, { uid });
      return dumped([owner, live(PLANE, { version, spec, owners: [owner], uid: `${uid}-plane` })]);
    };
    const verified = (spec) => compared(side('v1beta1', OLD, '1'), side('v1beta2', spec, '2'), { moment: 'after' });
    const changes = (spec) => lines(verified(spec)).filter((line) => line.includes('changed'));
    expect(changes(STORED)).toEqual([]);
    expect(JSON.stringify(verified(STORED).assumptions)).toContain('spec.machineTemplate.nodeDrainTimeout');
    expect(changes(merged(STORED, { kubeadmConfigSpec: { preKubeadmCommands: null } }))).toEqual([
      'error changed KubeadmControlPlane/a',
    ]);
  });
});
