// Many tools give their settings a kind, and most an apiVersion too, although no cluster ever holds them.

import { KAPP_CONFIG } from '../kube/kinds';
import { KNOWN_KINDS } from '../kube/knownKinds';
import { groupKindOf, splitApiVersion } from '../kube/object';
import { ownFileAdvice } from '../kube/objectTypes';
import { isMapping, type Json, type Mapping, textAt, valueAt } from '../util/json';
import { hasServedGroup, hasVersionKey, isContentKey, isKnownKindName, isMetadataKey } from './signs';

/** Settings with metadata look like a custom resource, so they are known by these groups, which no cluster serves. */
const UNSERVED_GROUP =
  /^(builtin$|([\w.-]+\.)?config\.k8s\.io\/|(skaffold|kubeadm\.k8s\.io|kind\.x-k8s\.io|k3d\.io|eksctl\.io|kops\.k8s\.io|k0sctl\.k0sproject\.io|(scaffolder\.)?backstage\.io|score\.dev|kpt\.dev|cli\.kyverno\.io|chainsaw\.kyverno\.io|kuttl\.dev|test\.gatekeeper\.sh|meta\.pkg\.crossplane\.io)\/)/;

export const isToolVersion = (apiVersion: string): boolean => UNSERVED_GROUP.test(apiVersion);

/** Tells settings from a manifest that lost its metadata, which still has a served kind, a spec, or too few keys. */
function isNameless(document: Mapping, apiVersion: string, kind: string): boolean {
  const keys = Object.keys(document);
  const isMisspelt = isKnownKindName(kind) && !apiVersion.includes('.');
  if (keys.length < 3 || keys.some(isMetadataKey) || hasServedGroup(apiVersion) || isMisspelt) return false;
  return !keys.some(isContentKey) || /(Config|Configuration|Settings|Options)$/.test(kind);
}

/** Tools describe their packages and projects with these. No Kubernetes object has one in its metadata. */
const DESCRIPTIVE_KEY = /^(description|version|title|tags|links|authors?|url|region|architecture)$/;
const BACKSTAGE_KIND = /^(Component|API|System|Domain|Resource)$/;

/** Tells settings from a manifest that lost its apiVersion, which still has a served kind, a namespace or a spec. */
function isVersionless(document: Mapping, kind: string): boolean {
  const { metadata } = document;
  if (isKnownKindName(kind) || hasVersionKey(document)) return false;
  if (Object.keys(isMapping(metadata) ? metadata : {}).some((key) => DESCRIPTIVE_KEY.test(key))) return true;
  if (BACKSTAGE_KIND.test(kind) && textAt(document, 'spec', 'owner')) return true;
  const rest = Object.keys(document).filter((key) => key !== 'kind' && !isMetadataKey(key));
  return rest.length > 0 && !rest.some(isContentKey) && !textAt(metadata, 'namespace');
}

export function settingsReason(document: Json): string | undefined {
  const [apiVersion, kind] = [textAt(document, 'apiVersion'), textAt(document, 'kind')];
  if (!isMapping(document) || valueAt(document, 'metadata', 'uid')) return undefined;
  // kapp's Config is loaded, since kapp orders the objects by it.
  if (groupKindOf(splitApiVersion(apiVersion).group, kind) === KAPP_CONFIG) return undefined;
  const own = ownFileAdvice(apiVersion, kind);
  if (own) return own;
  const name = /^[A-Za-z][A-Za-z\d]*$/.test(kind) ? kind : undefined;
  // kpt and Kustomize mark what is for them alone. kubectl would still apply a kind that it knows.
  const isLocal =
    textAt(document, 'metadata', 'annotations', 'config.kubernetes.io/local-config') === 'true' &&
    !(apiVersion ? KNOWN_KINDS.has(kind) : isKnownKindName(kind)) &&
    !hasServedGroup(apiVersion);
  if (isLocal || isToolVersion(apiVersion))
    return `This ${name ?? 'file'} holds a tool's settings, and is never applied to a cluster.`;
  if (!apiVersion) {
    return name && isVersionless(document, name)
      ? `This ${name} has no apiVersion, and looks like a tool's settings rather than a manifest.`
      : undefined;
  }
  return name && isNameless(document, apiVersion, name)
    ? `This ${name} has no metadata.name, and looks like a tool's settings rather than a manifest.`
    : undefined;
}
