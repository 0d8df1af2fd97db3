import pMap from 'p-map';
import type { KubeObject } from '../core/kube/object';
import { groupKindOf, splitGroupKind } from '../core/kube/object';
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

export type Locator = Pick<KubeObject, 'groupKind' | 'group' | 'version' | 'namespace' | 'name'>;

export const servedAs = ({ groupKind, version }: Pick<Locator, 'groupKind' | 'version'>): string =>
  `${groupKind} at ${version}`;

/** Empty for a cluster-scoped kind. Undefined if the kind is not served, or the object lacks a namespace. */
export function namespaceIn(resources: Resources, object: Locator): string | undefined {
  const resource = resources.get(servedAs(object));
  return resource && (resource.isNamespaced ? object.namespace || undefined : '');
}

const rootOf = ({ group, version }: Pick<Locator, 'group' | 'version'>): string =>
  `${group ? `/apis/${encodeURIComponent(group)}` : '/api'}/${encodeURIComponent(version)}`;

/** Sent before any other request, so that a wrong address or credential is reported once. */
async function assertApiServer(client: ApiClient): Promise<void> {
  if (listAt(await client.get('/api'), 'versions').length === 0)
    throw new ApiError('it does not answer as an API server');
}

export interface Served {
  resources: Resources;
  /** The preferred version of each kind whose objects are stored, by `Kind.group`. */
  kinds: ReadonlyMap<string, string>;
  /** The API groups whose discovery failed, as `*.group`, with the reason. */
  silent: ReadonlyMap<string, string>;
  /** The kinds that no move carries, which get a short timeout. Filled in once the CRDs are read. */
  dispensable: Set<string>;
  /** By kind, the time until which it is not asked again after hanging, or 0 once it has answered. */
  hangsUntil: Map<string, number>;
}

/** Without these, a cluster would seem to have no Secrets, controllers, CRDs or webhooks. */
const VITAL_GROUPS = ['', 'apps', 'apiextensions.k8s.io', 'admissionregistration.k8s.io'];

/** The timeouts of the two tries that tell whether an API hangs. A kind that moves gets the longer one. */
const WAIT_MS = 2500;
const NEEDED_WAIT_MS = 7500;
/** A move lists each kind many times while its Clusters are paused, so a hang is remembered. */
const HANG_LASTS_MS = 60_000;
const HANGS = 'it does not answer';

/** A 404 has neither a body nor a reason. */
interface Answer {
  body?: Json;
  reason?: string;
  status?: number;
}

/** Events and metrics, which nothing owns or refers to. */
const EPHEMERAL = /^Event(\.events\.k8s\.io)?$|(^|\.)metrics\.k8s\.io$/;

export async function discoverAll(client: ApiClient): Promise<Served> {
  await assertApiServer(client);
  const groups = listAt(await client.get('/apis'), 'groups').filter((one) => !EPHEMERAL.test(textAt(one, 'name')));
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
    dispensable: new Set<string>(),
    hangsUntil: new Map<string, number>(),
  };
  const ask = async (root: Pick<Locator, 'group' | 'version'>): Promise<Answer> =>
    VITAL_GROUPS.includes(root.group)
      ? { body: await client.get(rootOf(root)) }
      : unlessItHangs(rootOf(root), client, WAIT_MS);
  const answers = await pMap(roots, async (root) => ({ ...root, ...(await ask(root)) }), {
    concurrency: CONCURRENT_READS,
  });
  const hung = new Set(answers.filter(({ reason }) => reason === HANGS).map(({ group }) => group));
  for (const { group, version, body, reason } of answers) {
    if (reason) served.silent.set(`*.${group}`, reason);
    // Another version would stand in for the one that is stored, and could lack fields.
    if (hung.has(group)) continue;
    for (const one of listAt(body, 'resources').filter((each) => !textAt(each, 'name').includes('/'))) {
      const groupKind = groupKindOf(group, textAt(one, 'kind'));
      served.resources.set(servedAs({ groupKind, version }), {
        name: textAt(one, 'name'),
        isNamespaced: valueAt(one, 'namespaced') === true,
      });
      const isStored = ['list', 'delete'].every((verb) => listAt(one, 'verbs').includes(verb));
      if (isStored && !EPHEMERAL.test(groupKind) && !served.kinds.has(groupKind)) served.kinds.set(groupKind, version);
    }
  }
  return served;
}

/** A GET that returns the reason for an error status. It throws on a 401, or if the server does not answer. */
export async function tryToRead(
  path: string,
  client: ApiClient,
  metadataOnly = false,
  retryPolicy = IMPATIENT,
): Promise<Answer> {
  try {
    const response = await client.send('GET', path, undefined, { metadataOnly, retryPolicy });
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

/** Like `tryToRead`, but gives up early if the server answers while this API cannot return even one object. */
async function unlessItHangs(
  path: string,
  client: ApiClient,
  timeoutMs: number,
  metadataOnly = false,
): Promise<Answer> {
  const once = (one: string): Promise<Answer | undefined> =>
    tryToRead(one, client, metadataOnly, { pausesMs: [], timeoutMs }).catch((error: unknown) =>
      error instanceof ApiError ? undefined : Promise.reject(error),
    );
  const first = await once(path);
  if (first && (first.status ?? 0) < 500) return first;
  if (!first) {
    const [least, server] = await Promise.all([path.replace(/\blimit=\d+/, 'limit=1'), '/api'].map(once));
    if (server?.body && !least) return { reason: HANGS };
  }
  return tryToRead(path, client, metadataOnly);
}

/** Reads one kind. A kind that moves and has answered once is never taken to hang, since the move may be under way. */
export async function answerAbout(
  groupKind: string,
  path: string,
  client: ApiClient,
  { dispensable, hangsUntil }: Served,
  metadataOnly = false,
): Promise<Answer> {
  const isNeeded = !dispensable.has(groupKind);
  const until = hangsUntil.get(groupKind);
  if (VITAL_GROUPS.includes(splitGroupKind(groupKind).group) || (isNeeded && until === 0))
    return tryToRead(path, client, metadataOnly);
  if (Date.now() < (until ?? 0)) return { reason: HANGS };
  const answer = await unlessItHangs(path, client, isNeeded ? NEEDED_WAIT_MS : WAIT_MS, metadataOnly);
  hangsUntil.set(groupKind, answer.reason === HANGS ? Date.now() + HANG_LASTS_MS : 0);
  return answer;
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
