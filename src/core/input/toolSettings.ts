// Many tools give their settings an apiVersion and a kind, although no cluster ever holds them.

import { KNOWN_KINDS } from '../kube/knownKinds';
import { ownFileAdvice } from '../kube/objectTypes';
import { isMapping, type Json, type Mapping, textAt, valueAt } from '../util/json';
import { hasServedGroup, isContentKey, isKnownKindName, isMetadataKey } from './signs';

/** Settings with metadata have the very shape of a custom resource. Only the group tells, which no cluster serves. */
const UNSERVED_GROUP =
  /^(builtin$|([\w.-]+\.)?config\.k8s\.io\/|(skaffold|kubeadm\.k8s\.io|kind\.x-k8s\.io|k3d\.io|eksctl\.io|kops\.k8s\.io|k0sctl\.k0sproject\.io|(scaffolder\.)?backstage\.io|score\.dev|kpt\.dev|cli\.kyverno\.io|chainsaw\.kyverno\.io|kuttl\.dev|test\.gatekeeper\.sh|meta\.pkg\.crossplane\.io)\/)/;

export const isToolVersion = (apiVersion: string): boolean => UNSERVED_GROUP.test(apiVersion);

/** An object that lost its metadata still has a kind that clusters serve, or a spec, or was cut off after its kind. */
function isNameless(document: Mapping, apiVersion: string, kind: string): boolean {
  const keys = Object.keys(document);
  const isMisspelt = isKnownKindName(kind) && !apiVersion.includes('.');
  if (keys.length < 3 || keys.some(isMetadataKey) || hasServedGroup(apiVersion) || isMisspelt) return false;
  return !keys.some(isContentKey) || /(Config|Configuration|Settings|Options)$/.test(kind);
}

/** Why this document is a tool's settings, if it is. */
export function settingsReason(document: Json): string | undefined {
  const [apiVersion, kind] = [textAt(document, 'apiVersion'), textAt(document, 'kind')];
  if (!isMapping(document) || !apiVersion || valueAt(document, 'metadata', 'uid')) return undefined;
  const own = ownFileAdvice(apiVersion, kind);
  if (own) return own;
  const name = /^[A-Za-z][A-Za-z\d]*$/.test(kind) ? kind : undefined;
  // kpt and Kustomize mark what is for them alone. kubectl would still apply a kind that it knows.
  const isLocal =
    textAt(document, 'metadata', 'annotations', 'config.kubernetes.io/local-config') === 'true' &&
    !KNOWN_KINDS.has(kind) &&
    !hasServedGroup(apiVersion);
  if (isLocal || isToolVersion(apiVersion))
    return `This ${name ?? 'file'} holds a tool's settings, and is never applied to a cluster.`;
  return name && isNameless(document, apiVersion, name)
    ? `This ${name} has no metadata.name, and looks like a tool's settings rather than a manifest.`
    : undefined;
}
