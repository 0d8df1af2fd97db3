// A small cluster with a marker in every place where people keep secrets.
export const MARKER = 'hunter2marker';

const mark = (place) => `${MARKER}-${place}`;
// Each starts with the marker, whose first twelve characters then encode alike.
const encoded = (place) => Buffer.from(mark(place)).toString('base64');
const ENCODED = Buffer.from(MARKER.slice(0, 12)).toString('base64');

export const hasMarker = (text) => text.includes(MARKER.slice(0, 7)) || text.includes(ENCODED.slice(0, 8));

function object(apiVersion, kind, name, rest, owner) {
  const lastApplied = JSON.stringify({
    kind,
    data: { old: encoded('applied') },
    spec: { note: `"${mark('applied')}"` },
  });
  const metadata = {
    name,
    namespace: 'fleet',
    uid: `uid-${kind}-${name}`,
    annotations: { 'kubectl.kubernetes.io/last-applied-configuration': lastApplied, 'example.com/token': mark('note') },
    managedFields: [{ manager: 'kubectl', fieldsV1: { 'f:data': {} } }],
    ...(owner && {
      ownerReferences: [
        { apiVersion: owner.apiVersion, kind: owner.kind, name: owner.metadata.name, uid: owner.metadata.uid },
      ],
    }),
  };
  return { apiVersion, kind, metadata, ...rest };
}

const cluster = object('cluster.x-k8s.io/v1beta1', 'Cluster', 'east', {
  spec: { topology: { variables: [{ name: 'password', value: mark('variable') }] } },
  status: {
    infrastructureReady: true,
    conditions: [{ type: 'ControlPlaneInitialized', status: 'True', message: mark('condition') }],
  },
});

const bootstrap = {
  files: [
    { path: '/etc/key', content: `-----BEGIN KEY-----\n${mark('file')}\nsay "${mark('quoted')}"\n` },
    { path: '/etc/short', content: mark('line') },
    { path: '/etc/cloud', contentFrom: { secret: { name: 'cloud', key: 'config' } } },
  ],
  preKubeadmCommands: [`login ${mark('command')}`],
  users: [{ name: 'admin', passwd: mark('passwd') }],
  joinConfiguration: { discovery: { bootstrapToken: { token: mark('token') } } },
};

export const MARKED = [
  cluster,
  object('v1', 'Secret', 'east-ca', { data: { 'tls.key': encoded('data') } }, cluster),
  object('v1', 'Secret', 'cloud', { stringData: { config: mark('stringData') } }),
  object('v1', 'ConfigMap', 'addon', { data: { a: mark('config') }, binaryData: { b: encoded('binary') } }, cluster),
  object('bootstrap.cluster.x-k8s.io/v1beta1', 'KubeadmConfig', 'boot', { spec: bootstrap }, cluster),
  // A script where a Secret's name belongs.
  object(
    'infrastructure.cluster.x-k8s.io/v1beta1',
    'Metal3Machine',
    'metal',
    { spec: { userData: `#cloud-config\n${mark('userData')}` } },
    cluster,
  ),
  object('apps/v1', 'Deployment', 'agent', {
    spec: {
      template: {
        spec: { containers: [{ name: 'a', args: [mark('arg')], env: [{ name: 'KEY', value: mark('env') }] }] },
      },
    },
  }),
  object('example.com/v1', 'Widget', 'custom', {
    spec: { password: mark('custom'), vaultRef: mark('ref'), secretRef: { name: 'cloud', value: mark('beside') } },
  }),
];

/** Documents that cannot be read, with a marker at the very place of the fault. */
export const BROKEN = [
  `kind: Secret\nstringData:\n  a: *${mark('alias')}`,
  `kind: Secret\nstringData:\n  a: !${mark('tag')} x`,
  `kind: Secret\nstringData:\n  a: "${mark('open')}`,
  `kind: Secret\nstringData:\n  a: "\\q${mark('escape')}"`,
  `kind: Secret\nstringData:\n  a: ${mark('colon')}: x: y`,
  `kind: Secret\nstringData:\n  a: !${mark('handle')}!x y`,
  `kind: Secret\nstringData:\n\ta: ${mark('tab')}`,
  `{"kind": "Secret", "data": {"a": "${encoded('json')}" "b": 1}}`,
  mark('bare'),
];

export const MARKED_TEXT = [...MARKED.map((one) => JSON.stringify(one)), ...BROKEN].join('\n---\n');
