import { CONFIG_MAP, JOB, SECRET } from '../kube/kinds';
import { idOf, type KubeObject } from '../kube/object';
import { sortedBy } from '../util/collections';
import { listAt, textAt, valueAt } from '../util/json';
import type { Directory } from './directory';
import type { Reference } from './reference';
import { GATEWAY } from './table/addOns';
import { INGRESS } from './table/kubernetes';

/** Kinds that make a Secret of their own name, unless this field names another. */
export const SECRET_MAKERS: ReadonlyMap<string, string[]> = new Map([
  ['ExternalSecret.external-secrets.io', ['spec', 'target', 'name']],
  ['SealedSecret.bitnami.com', ['spec', 'template', 'metadata', 'name']],
]);

export const CREATION_POLICY = ['spec', 'target', 'creationPolicy'];
/** With these policies, an ExternalSecret needs its Secret to exist. */
const ONLY_FILLS = ['Merge', 'None'];

const CREATE =
  /\bcreate\s+(?:secret\s+(?:generic|tls|docker-registry)|(configmap|cm))\s+["']?([a-z\d][a-z\d.-]*)(?=["'\s]|$)/g;

/** What a Job's commands create with kubectl, as kinds and names. */
function madeByScript({ body }: KubeObject): [string, string][] {
  const pod = valueAt(body, 'spec', 'template', 'spec');
  const words = [...listAt(pod, 'initContainers'), ...listAt(pod, 'containers')].flatMap((one) => [
    ...listAt(one, 'command'),
    ...listAt(one, 'args'),
  ]);
  return Array.from(words.join(' ').matchAll(CREATE), ([, isMap, name = '']) => [isMap ? CONFIG_MAP : SECRET, name]);
}

/** Maps the id of each Secret or other object that will be generated to the object that generates it. */
export function findProducers(
  directory: Directory,
  referencesOf: (object: KubeObject) => readonly Reference[],
): Map<string, KubeObject> {
  const producers = new Map<string, KubeObject>();
  const candidates = directory.inventory.objects.filter(
    ({ groupKind }) =>
      [INGRESS, GATEWAY, JOB].includes(groupKind) ||
      SECRET_MAKERS.has(groupKind) ||
      directory.inventory.catalogue.of(groupKind).rows.some(({ rule }) => rule.produces),
  );
  for (const object of sortedBy(candidates, ({ id }) => id)) {
    if (object.groupKind === JOB)
      for (const [groupKind, name] of madeByScript(object))
        producers.set(idOf(groupKind, directory.namespaceOf(object), name), object);
    const namePath = SECRET_MAKERS.get(object.groupKind);
    if (namePath) {
      if (ONLY_FILLS.includes(textAt(object.body, ...CREATION_POLICY))) continue;
      producers.set(
        idOf(SECRET, directory.namespaceOf(object), textAt(object.body, ...namePath) || object.name),
        object,
      );
      continue;
    }
    // cert-manager issues the TLS Secrets of an Ingress or Gateway that names an issuer.
    const asksForCertificate = Object.keys(object.annotations).some((key) =>
      /^cert-manager\.io\/(cluster-)?issuer$/.test(key),
    );
    for (const { address, rule } of referencesOf(object)) {
      const isMade = rule?.produces || (asksForCertificate && address.groupKind === SECRET);
      if (isMade) producers.set(idOf(address.groupKind, address.namespace, address.name), object);
    }
  }
  return producers;
}
