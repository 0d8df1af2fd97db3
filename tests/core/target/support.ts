import { expect } from 'vitest';
import { withTarget } from '../../../src/core/analysis/target';
import { reportOf } from '../../../src/core/export/report';
import { dumpText } from '../../../src/core/transfer/dump';
import { crd, live, object } from '../../support/builders';
import { analysisOf, read, readingsOf, short } from '../../support/planning';
import { READY, SEEN } from '../findings/support';

export const CLUSTER = 'Cluster.cluster.x-k8s.io';

export const cluster = (version = 'v1beta2', fields = {}) =>
  live(`${CLUSTER}/fleet/a`, { version, status: READY, ...fields });

/** The last version is the stored one. */
export function served(groupKind, versions, labels = {}, scope = undefined) {
  const definition = crd(groupKind, { labels: { [SEEN]: '', ...labels }, scope });
  definition.spec.versions = versions.map((name) => ({ name, served: true, storage: name === versions.at(-1) }));
  return definition;
}

const placeOf = (name) => (name === 'cluster-api' ? 'capi-system' : `${name}-system`);

export const byClusterctl = (providerName, version) => ({
  ...object(`Provider.clusterctl.cluster.x-k8s.io/${placeOf(providerName)}/${providerName}`, {
    type: providerName === 'cluster-api' ? 'CoreProvider' : 'InfrastructureProvider',
    providerName,
  }),
  version,
});

export const byOperator = (name, version, status = { installedVersion: version }) =>
  object(
    `${name === 'cluster-api' ? 'Core' : 'Infrastructure'}Provider.operator.cluster.x-k8s.io/${placeOf(name)}/${name}`,
    {
      spec: { version },
      status,
    },
  );

export const byTurtles = (name, version) =>
  object(`CAPIProvider.turtles-capi.cattle.io/${placeOf(name)}/mine`, {
    spec: { name, type: name === 'cluster-api' ? 'core' : 'infrastructure' },
    status: { installedVersion: version },
  });

export const dumped = (objects, key) => [read(dumpText(readingsOf(objects)[0].manifests, { key }))];

export const compared = (source, target, { moment = 'before', to = undefined } = {}) =>
  reportOf(
    withTarget(
      analysisOf(source, { namespace: 'fleet' }),
      analysisOf(target).input,
      moment,
      new Map(to ? [['fleet', to]] : []),
    ),
  );

export const lines = ({ findings }) =>
  findings.map(({ severity, code, object }) => `${severity} ${code} ${short(object)}`);

/** Two dumps have to give the same findings as the objects do. */
export function against(source, target, options) {
  const whole = compared(source, target, options);
  expect(compared(dumped(source), dumped(target), options).findings).toEqual(whole.findings);
  return whole;
}
