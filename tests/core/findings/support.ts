import { analysisOf, report, short } from '../../support/planning';

export const CAPI = 'cluster.x-k8s.io/v1beta2';
export const INFRA = 'infrastructure.cluster.x-k8s.io/v1beta2';
export const SEEN = 'clusterctl.cluster.x-k8s.io';
export const MOVE = `${SEEN}/move`;
export const HIERARCHY = `${SEEN}/move-hierarchy`;

/** An object as it would be applied. */
export function manifest(apiVersion, kind, name, { namespace = 'fleet', labels, annotations, ...rest } = {}) {
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }), labels, annotations }, ...rest };
}

/** An object as it would be dumped. */
export function live(apiVersion, kind, name, { owners = [], ...rest } = {}) {
  const object = manifest(apiVersion, kind, name, rest);
  object.metadata.uid = `uid-${kind}-${object.metadata.namespace}-${name}`;
  return ownedBy(object, ...owners);
}

export function ownedBy(object, ...owners) {
  object.metadata.ownerReferences = owners.map(({ apiVersion, kind, metadata: { name, uid } }) => ({
    apiVersion,
    kind,
    name,
    uid,
  }));
  return object;
}

export const READY = {
  initialization: { infrastructureProvisioned: true, controlPlaneInitialized: true },
  conditions: [{ type: 'ControlPlaneInitialized', status: 'True' }],
};

export const cluster = (name = 'a', rest = {}) => live(CAPI, 'Cluster', name, { status: READY, ...rest });
export const secret = (name, rest) => live('v1', 'Secret', name, rest);
export const configMap = (name, rest) => live('v1', 'ConfigMap', name, rest);
export const widget = (name, rest) => live('example.com/v1', 'Widget', name, rest);

export function crd(group, kind, labelKeys = [], scope = 'Namespaced') {
  const plural = `${kind.toLowerCase()}s`;
  return manifest('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `${plural}.${group}`, {
    namespace: '',
    labels: Object.fromEntries(labelKeys.map((key) => [key, ''])),
    spec: { group, scope, names: { kind, plural } },
  });
}

/** Something under the Cluster that reads a Secret. */
export function reader(owner, secretName, name = 'boot', rest = {}) {
  const spec = { files: [{ contentFrom: { secret: { name: secretName } } }] };
  return live('bootstrap.cluster.x-k8s.io/v1beta2', 'KubeadmConfig', name, {
    owners: owner ? [owner] : [],
    spec,
    ...rest,
  });
}

/** One line for each finding: `error left-behind Secret/login`. */
export function found(input, settings) {
  return report(input, settings).findings.map(({ severity, code, object }) => `${severity} ${code} ${short(object)}`);
}

export function firstFinding(input, settings) {
  return report(input, settings).findings[0];
}

/** The settings after a press of "Try it". */
export function trying(fix, settings = {}) {
  if (fix.order) return { ...settings, order: fix.order };
  return { ...settings, tried: [...(settings.tried ?? []), fix] };
}

/** What is found after one of the first finding's fixes. */
export function afterFix(input, settings = {}, which = 0) {
  const [finding] = analysisOf(input, settings).review.findings;
  return found(input, trying(finding.fixes([finding.object])[which], settings));
}
