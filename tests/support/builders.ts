import { splitGroupKind } from '../../src/core/kube/object';

/** A manifest from its id, `Kind.group/namespace/name`. */
export function object(id, { version = 'v1', labels, annotations, uid, owners, ...rest } = {}) {
  const [groupKind, namespace, name] = id.split('/');
  const { group, kind } = splitGroupKind(groupKind);
  const ownerReferences = owners?.map(({ apiVersion, kind, metadata: { name, uid } }) => ({
    apiVersion,
    kind,
    name,
    uid,
  }));
  const metadata = { name, namespace: namespace || undefined, uid, labels, annotations, ownerReferences };
  return JSON.parse(JSON.stringify({ apiVersion: group ? `${group}/${version}` : version, kind, metadata, ...rest }));
}

export const objects = (ids) => ids.split(/\s+/).map((id) => object(id));

/** As a cluster would hold it, with a uid. */
export const live = (id, fields) => object(id, { uid: `uid-${id}`, ...fields });

export function crd(groupKind, { scope = 'Namespaced', plural, ...fields } = {}) {
  const { group, kind } = splitGroupKind(groupKind);
  const name = `${plural ?? `${kind.toLowerCase()}s`}.${group}`;
  const spec = { group, scope, names: { kind, plural } };
  return object(`CustomResourceDefinition.apiextensions.k8s.io//${name}`, { spec, ...fields });
}

/** An order from its slots, such as `A Secret/a * B`. `Secret/a` is that core object in namespace `ns`. */
export function rules(slots, tieBreak = 'flux') {
  const selector = (word) => {
    const [kind, name] = word.split('/');
    return name ? { group: '', kind, namespace: 'ns', name } : { kind };
  };
  const [first, last] = slots.split('*').map((side) => side.split(' ').filter(Boolean).map(selector));
  return { first, last, tieBreak };
}
