import pMap from 'p-map';
import type { Address } from '../core/graph/directory';
import { describeAddress } from '../core/graph/directory';
import { CLUSTER_NAME_LABEL } from '../core/graph/impliedReferences';
import { identify } from '../core/kube/identify';
import { CRD } from '../core/kube/kinds';
import type { Manifest } from '../core/kube/object';
import { idOf, splitGroupKind, versionOf } from '../core/kube/object';
import { ObjectTypes } from '../core/kube/objectTypes';
import type { Bystanders } from '../core/transfer/bystanders';
import type { Json, Mapping } from '../core/util/json';
import { listAt, textAt } from '../core/util/json';
import type { ApiClient } from './client';
import type { Locator, Served } from './discovery';
import { answerAbout, CONCURRENT_READS, collectionPath, objectPath, servedAs } from './discovery';
import type { Listener } from './events';

const PAGE = 500;
/** A CRD's schemas can take a megabyte. */
const CRD_PAGE = 50;
/** The status for a continue token or a resourceVersion that has expired. */
export const GONE = 410;

export interface ListRequest {
  groupKind: string;
  /** Empty means all namespaces. Ignored for a cluster-scoped kind. */
  namespace: string;
  /** The default is the server's preferred one. */
  version?: string;
  selector?: string;
  /** A 403 for this list is not recorded as a gap. */
  isOptional?: boolean;
}

/** Reads objects from one cluster, and records what could not be read. */
export class Listing {
  readonly begunAt = new Date().toISOString();
  /** The reason for each kind that could not be listed. */
  readonly unlisted: Map<string, string>;
  private readonly types = new ObjectTypes();

  constructor(
    private readonly client: ApiClient,
    readonly served: Served,
    private readonly listener: Listener,
    private readonly bystanders?: Bystanders,
  ) {
    this.unlisted = new Map(served.silent);
  }

  isNamespaced(groupKind: string): boolean {
    return (
      this.served.resources.get(servedAs({ groupKind, version: this.served.kinds.get(groupKind) ?? '' }))
        ?.isNamespaced ?? true
    );
  }

  async list(requests: readonly ListRequest[], metadataOnly = false): Promise<Manifest[]> {
    return (
      await pMap(requests, async (request) => (await this.snapshot(request, metadataOnly)).manifests, {
        concurrency: CONCURRENT_READS,
      })
    ).flat();
  }

  /** Skips the addresses at which there is no object. */
  async get(addresses: readonly Address[]): Promise<Manifest[]> {
    const one = async (address: Address): Promise<Manifest[]> => {
      const locator = this.locate(address, address.name);
      if (!locator || (this.isNamespaced(address.groupKind) && !address.namespace)) return [];
      const path = objectPath(locator, this.served.resources);
      const { body, reason } = await answerAbout(address.groupKind, path, this.client, this.served);
      if (reason) this.unlisted.set(describeAddress(address), reason);
      return body ? this.manifestsOf([body], locator) : [];
    };
    const distinct = new Map(
      addresses.map((address) => [idOf(address.groupKind, address.namespace, address.name), address]),
    );
    return (await pMap(distinct.values(), one, { concurrency: CONCURRENT_READS })).flat();
  }

  private withoutBystanders({ groupKind, namespace }: ListRequest): string | undefined {
    const { clusters = [], namespace: home } = this.bystanders ?? {};
    const applies = clusters.length > 0 && namespace === home && this.isNamespaced(groupKind);
    return applies ? `${CLUSTER_NAME_LABEL} notin (${clusters.join()})` : undefined;
  }

  private locate({ groupKind, namespace, version: wanted }: ListRequest, name = ''): Locator | undefined {
    const { kinds, resources } = this.served;
    const version = wanted && resources.has(servedAs({ groupKind, version: wanted })) ? wanted : kinds.get(groupKind);
    return version ? { groupKind, group: splitGroupKind(groupKind).group, version, namespace, name } : undefined;
  }

  /** Lists one kind, with the path and resourceVersion for a watch. `path` is empty if the list failed. */
  async snapshot(
    request: ListRequest,
    metadataOnly: boolean,
    mayRestart = true,
  ): Promise<{ manifests: Manifest[]; path: string; version: string }> {
    const locator = this.locate(request);
    const none = { manifests: [], path: '', version: '' };
    if (!locator) return none;
    const path = collectionPath(locator, this.served.resources);
    const { groupKind, isOptional } = request;
    const selector = [request.selector, this.withoutBystanders(request)].filter(Boolean).join();
    const pages: Manifest[][] = [];
    let [next, version] = ['', ''];
    do {
      const query = new URLSearchParams({
        limit: String(groupKind === CRD ? CRD_PAGE : PAGE),
        ...(selector && { labelSelector: selector }),
        ...(next && { continue: next }),
      });
      const { body, reason, status } = await answerAbout(
        groupKind,
        `${path}?${query}`,
        this.client,
        this.served,
        metadataOnly,
      );
      // A continue token expires after a few minutes.
      if (status === GONE && mayRestart) return this.snapshot(request, metadataOnly, false);
      if (reason && !(isOptional && status === 403)) this.unlisted.set(groupKind, reason);
      if (reason) return none;
      version = versionOf(body);
      pages.push(this.manifestsOf(listAt(body, 'items'), locator));
      this.listener({ type: 'listed', groupKind, count: listAt(body, 'items').length });
      next = textAt(body, 'metadata', 'continue');
    } while (next);
    return { manifests: pages.flat(), path, version };
  }

  identified(items: readonly Json[], request: ListRequest): Manifest[] {
    const locator = this.locate(request);
    return locator ? this.manifestsOf(items, locator) : [];
  }

  /** List items have no kind and apiVersion, or those of PartialObjectMetadata, so both are set here. */
  private manifestsOf(items: readonly Json[], { groupKind, group, version }: Locator): Manifest[] {
    const type = { apiVersion: group ? `${group}/${version}` : version, kind: splitGroupKind(groupKind).kind };
    return items.flatMap((item) => {
      const manifest = identify(
        { value: { ...type, ...(item as Mapping), ...type }, line: 1, isJson: false, chartFile: '' },
        'the cluster',
        this.types,
      );
      if (typeof manifest === 'string') this.unlisted.set(groupKind, manifest);
      return typeof manifest === 'string' ? [] : manifest;
    });
  }
}
