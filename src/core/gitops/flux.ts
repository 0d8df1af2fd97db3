// Read at fluxcd/kustomize-controller 186fb3b and fluxcd/helm-controller 0f61a86.

import { KUSTOMIZATION } from '../graph/table/addOns';
import { groupKindOf, idOf, type KubeObject } from '../kube/object';
import { listAt, textAt, valueAt } from '../util/json';
import { say } from '../util/prose';
import { writersOf } from './fieldManagers';
import { labelledBy, type ManagerKind } from './managerKind';

const KUSTOMIZE = 'kustomize.toolkit.fluxcd.io';
export const RECONCILE = `${KUSTOMIZE}/reconcile`;
export const APPLY_POLICY = `${KUSTOMIZE}/ssa`;
export const PRUNE = `${KUSTOMIZE}/prune`;

/** The matching label or annotation as it is written. Flux accepts either, and ignores the value's case. */
export function markOn({ annotations, labels }: KubeObject, key: string, value: string): string | undefined {
  const written = [annotations[key], labels[key]].find((one) => one?.toLowerCase() === value.toLowerCase());
  return written && `${key}: ${written}`;
}

const isSuspended = ({ body }: KubeObject): boolean => valueAt(body, 'spec', 'suspend') === true;
const isOfFlux = ({ group }: KubeObject): boolean => group.endsWith('.fluxcd.io');

const SHARED = {
  tool: 'Flux',
  isSuspended,
  suspension: { spec: { suspend: true } },
  isLocal: ({ body }: KubeObject): boolean => !valueAt(body, 'spec', 'kubeConfig'),
  inventoryOf: ({ body }: KubeObject): string[] =>
    listAt(body, 'status', 'inventory', 'entries').map((entry) => {
      // A colon in a name is written as two underscores.
      const [namespace = '', ...rest] = textAt(entry, 'id').split('_');
      const [group = '', kind = ''] = rest.splice(-2);
      return idOf(groupKindOf(group, kind), namespace, rest.join('_').replaceAll('__', ':'));
    }),
};
const FIELDS = ['spec.suspend', 'spec.kubeConfig', 'status.inventory.entries[].id'];

function prunes({ body }: KubeObject): boolean {
  const policy = textAt(body, 'spec', 'deletionPolicy') || 'MirrorPrune';
  return policy === 'MirrorPrune' ? valueAt(body, 'spec', 'prune') === true : policy !== 'Orphan';
}

/** On the live object this stops updates. It does not stop Flux from creating the object again once that is gone. */
const isLeftAlone = (object: KubeObject): boolean =>
  Boolean(
    markOn(object, RECONCILE, 'disabled') ??
      markOn(object, APPLY_POLICY, 'Ignore') ??
      markOn(object, APPLY_POLICY, 'IfNotPresent'),
  );

export const FLUX_KUSTOMIZATION: ManagerKind = {
  ...SHARED,
  groupKind: KUSTOMIZATION,
  fieldManagers: ['kustomize-controller'],
  annotations: [RECONCILE, APPLY_POLICY],
  fields: [...FIELDS, 'spec.prune', 'spec.deletionPolicy'],
  claimOn: labelledBy(`${KUSTOMIZE}/name`, `${KUSTOMIZE}/namespace`),
  when: () => 'at its next interval',
  // Flux reverts a suspension set with kubectl, but not one set with `flux suspend`.
  resumes: (child) =>
    !isLeftAlone(child) && (!isOfFlux(child) || writersOf(child).some((name) => name.startsWith('kubectl'))),
  exemption: (child) => ({ object: child, merge: { metadata: { annotations: { [RECONCILE]: 'disabled' } } } }),
  cascades: (manager) => !isSuspended(manager) && prunes(manager),
  orphaning: (manager) =>
    prunes(manager) || valueAt(manager.body, 'spec', 'prune') === true
      ? { spec: { prune: false, ...(textAt(manager.body, 'spec', 'deletionPolicy') && { deletionPolicy: 'Orphan' }) } }
      : undefined,
  removal: say`Never resume it in the source while its path has what moved.`,
  adoption: say`let a Kustomization in the target apply the same path, with ${{ code: 'prune: false' }} until it is Ready`,
};

export const FLUX_RELEASE: ManagerKind = {
  ...SHARED,
  groupKind: 'HelmRelease.helm.toolkit.fluxcd.io',
  fieldManagers: ['helm-controller'],
  fields: [...FIELDS, 'spec.driftDetection.mode', 'spec.storageNamespace'],
  claimOn: labelledBy('helm.toolkit.fluxcd.io/name', 'helm.toolkit.fluxcd.io/namespace'),
  when: (manager) =>
    textAt(manager?.body, 'spec', 'driftDetection', 'mode') === 'enabled'
      ? 'as soon as it sees the drift'
      : 'at its next upgrade',
  // An upgrade restores what the chart sets, and no chart sets `suspend`.
  resumes: (child) => !isOfFlux(child),
  cascades: (manager) => !isSuspended(manager),
  removal: say`Delete it from the source only while it is suspended, since it uninstalls the release otherwise.`,
  adoption: say`create the same HelmRelease in the target, with the same release name and storage namespace, so that it upgrades and does not install`,
};
