export const pluralOf = (kind) => kind.toLowerCase().replace(/y$/, 'ie').replace(/ss$/, 'sse').concat('s');

export function pathOf({ apiVersion, kind, metadata: { namespace, name } }) {
  const root = apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
  return `${root}${namespace ? `/namespaces/${namespace}` : ''}/${pluralOf(kind)}/${name}`;
}

const OPEN = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

export function crdFor({ apiVersion, kind, metadata }, spec = OPEN, labels = {}) {
  const [group, name] = apiVersion.split('/');
  const schema = { openAPIV3Schema: { ...OPEN, properties: { spec } } };
  const annotations = { 'api-approved.kubernetes.io': 'unapproved, for tests' };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${pluralOf(kind)}.${group}`, annotations, labels },
    spec: {
      group,
      names: { kind, plural: pluralOf(kind) },
      scope: metadata.namespace ? 'Namespaced' : 'Cluster',
      versions: [{ name, served: true, storage: true, subresources: { status: {} }, schema }],
    },
  };
}
