// Detects appliers that Move Order has no rules for.

import type { KubeObject } from '../kube/object';
import { INSTANCE_LABEL } from './argocd';
import { authorsOf, writersOf } from './fieldManagers';
import { MANAGER_KINDS } from './managers';

/** The user sets this on a Cluster whose applier is stopped. Its value is the uid, so it does not hold for a copy. */
export const HANDED_OVER = 'moveorder/handed-over';

export const isHandedOver = ({ annotations, uid }: KubeObject): boolean =>
  uid !== '' && annotations[HANDED_OVER] === uid;

/** Field managers that never apply again: Cluster API itself, command-line tools, and generic HTTP clients. */
const ACTS_ONCE =
  /^(capi-|cluster-api|kubectl|clusterctl|moveorder|before-first-apply$|(helm|velero(-server)?|oc|k9s|unknown|curl|node(-fetch)?|undici|axios|Mozilla|Go-http-client|OpenAPI-Generator|python-\w+|kubernetes-client-javascript)$)/i;

/** The command lines and the other controllers of the tools that are known. */
const OF_KNOWN_TOOLS = /^(flux(-client-side-apply)?|argocd(-.*)?|fleet(controller|-controller)?|gitjob|rancher)$/;
const KNOWN_WRITERS = new Set([...MANAGER_KINDS.values()].flatMap(({ fieldManagers }) => fieldManagers));

const MANAGED_BY = 'app.kubernetes.io/managed-by';
/** These only render, or act once. */
const NO_STRANGER = /^(helm|kustomize.*|kubectl|clusterctl)$/i;

/** The marks by which other tools find their objects again. */
export const STRANGERS_MARKS: Readonly<Record<string, string>> = {
  'kapp.k14s.io/app': 'kapp',
  'config.k8s.io/owning-inventory': 'kpt or Config Sync',
  'configmanagement.gke.io/managed': 'Config Sync',
  'objectset.rio.cattle.io/owner-gvk': 'Rancher',
  'projectsveltos.io/hash': 'Sveltos',
  'fluxcd.controlplane.io/name': 'Flux Operator',
  'kro.run/owned': 'kro',
};

/** The names of unknown tools that seem to apply the object. `isExplained` says that a known tool applies it. */
export function strangersOn(object: KubeObject, isExplained: boolean): string[] {
  const { labels, annotations } = object;
  const managedBy = labels[MANAGED_BY];
  const names = [
    ...authorsOf(object).filter(
      (name) => name && !ACTS_ONCE.test(name) && !KNOWN_WRITERS.has(name) && !OF_KNOWN_TOOLS.test(name),
    ),
    ...Object.entries(STRANGERS_MARKS).flatMap(([key, tool]) => (key in labels || key in annotations ? tool : [])),
  ];
  if (names.length > 0 || isExplained) return [...new Set(names)];
  // Charts set these labels whoever applies them, so they count only where nothing better is known.
  if (writersOf(object).length > 0) return [];
  if (managedBy && !NO_STRANGER.test(managedBy)) return [managedBy];
  return INSTANCE_LABEL in labels ? [`the label ${INSTANCE_LABEL}`] : [];
}
