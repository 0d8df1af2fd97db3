// One small cluster as `dump` reads it. The frozen dumps in tests/fixtures/formats were made from its `source`.
import { recordAlone } from '../../../src/core/transfer/dump';
import { crd, object } from '../../support/builders';

const CAPI = 'cluster.x-k8s.io';
const SEEN = { 'clusterctl.cluster.x-k8s.io': '' };
const KINDS = [`Cluster.${CAPI}`, `KubeadmConfig.bootstrap.${CAPI}`, `DevMachineTemplate.infrastructure.${CAPI}`];

/** The two sides differ only in their uids. */
export function sample(side) {
  const live = (id, fields) => object(id, { uid: `${side}-${id.split('/').at(-1)}`, ...fields });
  const cluster = live(`Cluster.${CAPI}/fleet/east`, {
    spec: { controlPlaneEndpoint: { host: 'https://east.example.com', port: 6443 } },
    status: { initialization: { infrastructureProvisioned: true, controlPlaneInitialized: true } },
  });
  const owners = [cluster];
  return [
    recordAlone({
      namespace: 'fleet',
      at: '2026-01-01T00:00:00.000Z',
      unlisted: {},
      lacks: [`Provider.clusterctl.${CAPI}`],
    }),
    ...KINDS.map((kind) => crd(kind, { labels: SEEN })),
    cluster,
    live('Secret/fleet/east-ca', { data: { 'tls.key': btoa('-----BEGIN PRIVATE KEY-----\nsample') } }),
    live('Secret/fleet/login', { owners, data: { password: btoa('sesame') } }),
    live('ConfigMap/fleet/addon', { owners, data: { 'addon.yaml': 'password: sesame\n' } }),
    live(`KubeadmConfig.bootstrap.${CAPI}/fleet/boot`, {
      owners,
      spec: {
        files: [
          { path: '/etc/motd', content: 'sesame' },
          { path: '/etc/login', contentFrom: { secret: { name: 'login', key: 'password' } } },
        ],
        preKubeadmCommands: ['login sesame'],
      },
    }),
    live(`DevMachineTemplate.infrastructure.${CAPI}/fleet/small`, {
      owners,
      spec: {
        template: { spec: { cpus: 2, memoryMiB: 8192, image: 'ubuntu', peer: { name: 'gate', namespace: 'fleet' } } },
      },
    }),
  ];
}
