import type { Json, Mapping } from '../util/json';
import { textAt } from '../util/json';
import type { DumpKey } from './dumpKey';
import { CLUSTER } from './kinds';

/** Stands for a value that was taken out. It is not base64, so no API server would take it for a Secret's. */
export const OMITTED = '(omitted)';

export interface Position {
  file: string;
  /** From 1. */
  line: number;
}

export interface Problem extends Position {
  message: string;
}

export interface OwnerReference {
  groupKind: string;
  kind: string;
  name: string;
  uid: string;
}

export interface Difference {
  /** The first few fields that have another value. */
  changed: string[];
  /** The first few fields that the copy lacks. */
  dropped: string[];
  /** What could not be compared: a Secret's values, other values that a dump omits, or anything at all. */
  unseen?: 'values' | 'omitted' | 'all';
  /** The first few of the fields that a dump omits, and that could not be compared. */
  uncompared?: string[];
}

/** One document, as read from one file. */
export interface Manifest extends Position {
  /** The position in its file, and not among all objects. */
  index?: number;
  /** `Kind.group/namespace/name` */
  id: string;
  /** `Kind.group`, or `Kind` alone in the core group. */
  groupKind: string;
  group: string;
  version: string;
  kind: string;
  namespace: string;
  /** The `generateName` prefix when there is no name. */
  name: string;
  generated: boolean;
  uid: string;
  labels: Readonly<Record<string, string>>;
  annotations: Readonly<Record<string, string>>;
  ownerReferences: readonly OwnerReference[];
  body: Mapping;
  /** The file has the name and form that `clusterctl move --to-directory` gives it. */
  inBackup: boolean;
  /** The chart file that `helm template` names above the document, if any. */
  chartFile: string;
  /** The object came from a workspace, and has only the fields that a plan reads. */
  isCutDown?: true;
  /** A move has deleted the object from the source, so this is the target's copy. */
  isOnlyOnTarget?: true;
  /** On a cut-down target object: how it differed from the source's before both were cut down. */
  knownDifference?: Difference;
  /** Set before a comparison, so that this object's values can be checked against the digests in a dump. */
  dumpKey?: DumpKey;
  /** Mutators ran without the values that the dump omits, so the digests may not match what was sent. */
  hasStaleDigests?: true;
  /** Set in a cluster template: the namespace of the template's Cluster, or empty if it names none. */
  templateNamespace?: string;
}

/** A manifest among all those loaded. Ids are unique, and `index` is the position in the input. */
export interface KubeObject extends Manifest {
  index: number;
}

export function groupKindOf(group: string, kind: string): string {
  return group ? `${kind}.${group}` : kind;
}

export function splitGroupKind(groupKind: string): { group: string; kind: string } {
  const dot = groupKind.indexOf('.');
  return dot < 0 ? { group: '', kind: groupKind } : { group: groupKind.slice(dot + 1), kind: groupKind.slice(0, dot) };
}

export function splitApiVersion(apiVersion: string): { group: string; version: string } {
  const slash = apiVersion.indexOf('/');
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

export function idOf(groupKind: string, namespace: string, name: string): string {
  // A template literal would make V8 keep a chain of five strings in memory beside the joined one.
  return [groupKind, namespace, name].join('/');
}

/** A namespace, a slash and a name. */
const MAX_QUALIFIED_NAME = 63 + 1 + 253;

/** False for a private key or a script in a name's field, which a message must not repeat. */
export function isNameLike(text: string): boolean {
  return text.length <= MAX_QUALIFIED_NAME && !text.includes('\n') && text !== OMITTED;
}

export function hasLabel(object: Manifest, label: string): boolean {
  return Object.hasOwn(object.labels, label);
}

export const uidOf = (body: Json | undefined): string => textAt(body, 'metadata', 'uid');

export const isBeingDeleted = (body: Json | undefined): boolean => textAt(body, 'metadata', 'deletionTimestamp') !== '';

export const createdAt = ({ body }: Manifest): string => textAt(body, 'metadata', 'creationTimestamp');

export const isCluster = ({ groupKind }: KubeObject): boolean => groupKind === CLUSTER;

export const versionOf = (body: Json | undefined): string => textAt(body, 'metadata', 'resourceVersion');
