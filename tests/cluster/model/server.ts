// A cluster in memory: as much of an API server and its garbage collector as a move uses.
import { merged } from '../../../src/core/util/json';

const status = (code, reason, message = reason) => ({ status: code, body: { kind: 'Status', reason, message } });
const groupOf = ({ apiVersion }) => (apiVersion.includes('/') ? apiVersion.split('/')[0] : '');
const pluralOf = (kind) => `${kind.toLowerCase()}s`;

export const idOf = (object) =>
  `${[object.kind, groupOf(object)].filter(Boolean).join('.')}/${object.metadata.namespace ?? ''}/${object.metadata.name}`;

export class ModelServer {
  objects = new Map();
  version = 0;
  /** Gives the reason to refuse a create, or a changed object to store. */
  admit = (object) => object;

  /** `kinds` are `[apiVersion, kind, isNamespaced]`. */
  constructor(name, kinds) {
    this.name = name;
    this.kinds = kinds;
  }

  all(kind) {
    return [...this.objects.values()].filter((object) => !kind || object.kind === kind);
  }

  store(object) {
    const { deletionTimestamp, finalizers = [] } = object.metadata;
    const stored = merged(object, { metadata: { resourceVersion: `${++this.version}` } });
    if (deletionTimestamp && finalizers.length === 0) this.drop(stored);
    else this.objects.set(idOf(stored), stored);
    return stored;
  }

  add(object) {
    return this.store(merged(object, { metadata: { uid: `${this.name}-${++this.version}` } }));
  }

  drop(object) {
    this.objects.delete(idOf(object));
    this.collect();
  }

  /** At once, which is the worst case. */
  collect() {
    const uids = new Set(this.all().map(({ metadata }) => metadata.uid));
    for (const object of this.all()) {
      const { ownerReferences = [], deletionTimestamp } = object.metadata;
      const alive = ownerReferences.filter(({ uid }) => uids.has(uid));
      if (alive.length === ownerReferences.length || this.objects.get(idOf(object)) !== object) continue;
      if (alive.length > 0) this.store(merged(object, { metadata: { ownerReferences: alive } }));
      else if (!deletionTimestamp) this.store(merged(object, { metadata: { deletionTimestamp: 'now' } }));
    }
  }

  handle(method, url, body) {
    const [path, query = ''] = url.split('?');
    if (path === '/api') return { status: 200, body: { versions: ['v1'] } };
    if (path === '/apis') return { status: 200, body: { groups: this.groups() } };
    if (path.endsWith('selfsubjectaccessreviews')) return { status: 201, body: { status: { allowed: true } } };
    const [, apiVersion, namespace, plural, name] =
      /^\/(?:api|apis(?=\/[^/]+\/v))\/((?:[^/]+\/)?v\d\w*)(?:\/namespaces\/([^/]+)(?=\/))?(?:\/([^/]+))?(?:\/([^/]+))?$/.exec(
        path,
      );
    const kinds = this.kinds.filter(([version]) => version === apiVersion);
    if (!plural) {
      const resources = kinds.map(([, kind, namespaced]) => ({
        name: pluralOf(kind),
        kind,
        namespaced,
        verbs: ['list', 'delete'],
      }));
      return { status: 200, body: { resources } };
    }
    const [, kind] = kinds.find((one) => pluralOf(one[1]) === plural) ?? [];
    if (!kind) return status(404, 'NotFound');
    if (method === 'POST') return this.create(body, query.includes('dryRun'));
    if (name)
      return this.change(
        method,
        this.objects.get(idOf({ apiVersion, kind, metadata: { namespace, name } })),
        body,
        query.includes('dryRun'),
      );
    return {
      status: 200,
      body: { items: this.all(kind).filter(({ metadata }) => !namespace || metadata.namespace === namespace) },
    };
  }

  groups() {
    const versions = [...new Set(this.kinds.map(([apiVersion]) => apiVersion))].filter((one) => one.includes('/'));
    return versions
      .map((one) => one.split('/'))
      .map(([name, version]) => ({ name, preferredVersion: { version }, versions: [{ version }] }));
  }

  create(sent, isDryRun) {
    const { namespace } = sent.metadata;
    const { status: _, ...object } = sent;
    if (namespace && !this.objects.has(`Namespace//${namespace}`)) return status(404, 'NotFound');
    const admitted = this.admit(object, isDryRun);
    if (typeof admitted === 'string') return status(403, 'Forbidden', admitted);
    if (this.objects.has(idOf(object))) return status(409, 'AlreadyExists');
    if (isDryRun) return { status: 201, body: admitted };
    const stored = this.add(merged(admitted, { metadata: { managedFields: [{ manager: 'moveorder' }] } }));
    this.collect();
    return { status: 201, body: stored };
  }

  change(method, current, body, isDryRun) {
    if (!current) return status(404, 'NotFound');
    if (method === 'GET' || isDryRun) return { status: 200, body: current };
    const expected = body.preconditions ?? body.metadata ?? {};
    if (method === 'PATCH' && expected.uid && expected.uid !== current.metadata.uid)
      return status(422, 'Invalid', 'metadata.uid: field is immutable');
    if (['uid', 'resourceVersion'].some((key) => expected[key] && expected[key] !== current.metadata[key]))
      return status(409, 'Conflict');
    const next = {
      PATCH: () => merged(current, body),
      PUT: () => body,
      DELETE: () => merged(current, { metadata: { deletionTimestamp: 'now' } }),
    }[method]();
    return { status: 200, body: this.store(next) };
  }
}
