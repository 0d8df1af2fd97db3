import pMap from 'p-map';
import type { KubeObject } from '../core/kube/object';
import { groupKindOf } from '../core/kube/object';
import type { Json } from '../core/util/json';
import { listAt, textAt, valueAt } from '../core/util/json';
import { type ApiClient, ApiError, IMPATIENT, isSuccess, refusalIn } from './client';

export const CONCURRENT_READS = 16;

interface Resource {
  /** The plural that the server uses in paths. */
  name: string;
  isNamespaced: boolean;
}

/** The kinds that a server has, by `servedAs`. */
type Resources = ReadonlyMap<string, Resource>;

/** As much of an object as a path needs. */
export type Locator = Pick<KubeObject, 'groupKind' | 'group' | 'version' | 'namespace' | 'name'>;

export const servedAs = ({ groupKind, version }: Pick<Locator, 'groupKind' | 'version'>): string =>
  `${groupKind} at ${version}`;

/** Where the server would keep it, which is empty for a cluster-scoped kind. Undefined if it has no place for it. */
export function namespaceIn(resources: Resources, object: Locator): string | undefined {
  const resource = resources.get(servedAs(object));
  return resource && (resource.isNamespaced ? object.namespace || undefined : '');
}

const rootOf = ({ group, version }: Pick<Locator, 'group' | 'version'>): string =>
  `${group ? `/apis/${encodeURIComponent(group)}` : '/api'}/${encodeURIComponent(version)}`;

/** One request alone, so that a wrong address or credential is reported once. */
async function greet(client: ApiClient): Promise<void> {
  if (listAt(await client.get('/api'), 'versions').length === 0)
    throw new ApiError('it does not answer as an API server');
}

export interface Served {
  resources: Resources;
  /** The preferred version of each kind whose objects are stored, by `Kind.group`. */
  kinds: ReadonlyMap<string, string>;
  /** The API groups that would not say what they serve, with the reason. */
  silent: ReadonlyMap<string, string>;
}

/** These hold passing measurements and logs, which nothing owns or refers to. */
const FLEETING = /^Event(\.events\.k8s\.io)?$|(^|\.)metrics\.k8s\.io$/;

/** Asks for every kind that the server has. */
export async function discoverAll(client: ApiClient): Promise<Served> {
  await greet(client);
  const groups = listAt(await client.get('/apis'), 'groups').filter((one) => !FLEETING.test(textAt(one, 'name')));
  const versionsOf = (one: Json): string[] => [
    ...new Set([valueAt(one, 'preferredVersion'), ...listAt(one, 'versions')].map((each) => textAt(each, 'version'))),
  ];
  const roots = [
    { group: '', version: 'v1' },
    ...groups.flatMap((one) => versionsOf(one).map((version) => ({ group: textAt(one, 'name'), version }))),
  ];
  const served = {
    resources: new Map<string, Resource>(),
    kinds: new Map<string, string>(),
    silent: new Map<string, string>(),
  };
  const answers = await pMap(roots, async (root) => ({ ...root, ...(await answerTo(rootOf(root), client)) }), {
    concurrency: CONCURRENT_READS,
  });
  for (const { group, version, body, reason } of answers) {
    if (reason) served.silent.set(`*.${group}`, reason);
    for (const one of listAt(body, 'resources').filter((each) => !textAt(each, 'name').includes('/'))) {
      const groupKind = groupKindOf(group, textAt(one, 'kind'));
      served.resources.set(servedAs({ groupKind, version }), {
        name: textAt(one, 'name'),
        isNamespaced: valueAt(one, 'namespaced') === true,
      });
      const isStored = ['list', 'delete'].every((verb) => listAt(one, 'verbs').includes(verb));
      if (isStored && !FLEETING.test(groupKind) && !served.kinds.has(groupKind)) served.kinds.set(groupKind, version);
    }
  }
  return served;
}

/** A read that the server may decline. It has neither a body nor a reason if there is no such thing. No answer at all is an error. */
export async function answerTo(
  path: string,
  client: ApiClient,
  metadataOnly = false,
): Promise<{ body?: Json; reason?: string; status?: number }> {
  try {
    const response = await client.send('GET', path, undefined, { metadataOnly, retryPolicy: IMPATIENT });
    if (isSuccess(response) || response.status === 404) return isSuccess(response) ? { body: response.body } : {};
    throw refusalIn(response);
  } catch (error) {
    if (!(error instanceof ApiError) || error.status === undefined || error.status === 401) throw error;
    const reason =
      error.status === 403
        ? 'forbidden'
        : /conversion webhook/.test(error.message)
          ? 'its conversion webhook fails'
          : `HTTP ${error.status}`;
    return { reason, status: error.status };
  }
}

/** Where objects of this one's kind are listed and created. An empty namespace means all. */
export function collectionPath(object: Locator, resources: Resources): string {
  const namespace = namespaceIn(resources, object);
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `${rootOf(object)}${scope}/${resources.get(servedAs(object))?.name}`;
}

export function objectPath(object: Locator, resources: Resources): string {
  return `${collectionPath(object, resources)}/${encodeURIComponent(object.name)}`;
}
