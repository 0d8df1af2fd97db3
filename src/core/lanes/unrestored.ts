// What no Velero restore brings back, whatever its filters. Read at velero d30d389b.

import type { Inventory } from '../graph/inventory';
import { JOB, NAMESPACE, SECRET, SERVICE_ACCOUNT } from '../kube/kinds';
import { hasLabel, isBeingDeleted, type KubeObject } from '../kube/object';
import { textAt } from '../util/json';
import { say } from '../util/prose';
import { spared } from './applied';
import type { Exclusion } from './assignment';

export const MIRROR_POD = 'kubernetes.io/config.mirror';
const NO_BACKUP = 'velero.io/exclude-from-backup';
const noBackupCode = { code: `${NO_BACKUP}: "true"` };

/** `nonRestorableResources` in pkg/controller/restore_controller.go. */
const NEVER_RESTORED = new Set([
  'Node',
  'Event',
  'Event.events.k8s.io',
  'CSINode.storage.k8s.io',
  'VolumeAttachment.storage.k8s.io',
  ...['Backup', 'Restore', 'BackupRepository', 'ResticRepository'].map((kind) => `${kind}.velero.io`),
]);

/** `isCompleted` in pkg/restore/restore.go. A Job that failed has no completion time, and is restored. */
const hasEnded = ({ groupKind, body }: KubeObject): boolean =>
  groupKind === 'Pod'
    ? /^(Succeeded|Failed)$/.test(textAt(body, 'status', 'phase'))
    : groupKind === JOB && textAt(body, 'status', 'completionTime') !== '';

/** pkg/restore/actions/secret_action.go matches by name, after the ServiceAccounts are restored. */
function isGeneratedToken({ groupKind, body, namespace, name }: KubeObject, inventory: Inventory): boolean {
  if (groupKind !== SECRET || body.type !== 'kubernetes.io/service-account-token') return false;
  return Array.from(name.matchAll(/(?=-token-)/g), ({ index }) => name.slice(0, index)).some(
    (account) => account === 'default' || inventory.at(SERVICE_ACCOUNT, namespace, account),
  );
}

/** Why Kubernetes creates the object again, so that Velero does not have to. */
function remadeBecause(object: KubeObject, inventory: Inventory): string | undefined {
  const { groupKind, annotations } = object;
  if (groupKind === 'Pod' && annotations[MIRROR_POD]) return 'It mirrors a static Pod';
  if (
    groupKind === 'APIService.apiregistration.k8s.io' &&
    hasLabel(object, 'kube-aggregator.kubernetes.io/automanaged')
  )
    return 'The API server manages it';
  return isGeneratedToken(object, inventory) ? 'It is named like the generated token of a ServiceAccount' : undefined;
}

/** pkg/backup/item_backupper.go, and for the Namespace pkg/controller/backup_controller.go. */
function notBackedUp(object: KubeObject, inventory: Inventory): Exclusion | undefined {
  const label = 'not backed up';
  if (isBeingDeleted(object.body))
    return spared(object, label, () => say`It is being deleted, so Velero does not back it up.`);
  const marked = [object, inventory.clusterScopedNamed(NAMESPACE, object.namespace)].find(
    (one) => one?.labels[NO_BACKUP] === 'true',
  );
  const who = marked === object ? 'It' : 'Its Namespace';
  return marked && spared(object, label, () => say`${who} is labelled ${noBackupCode}, so Velero does not back it up.`);
}

export function unrestored(object: KubeObject, inventory: Inventory): Exclusion | undefined {
  if (NEVER_RESTORED.has(object.groupKind))
    return spared(object, 'never restored', () => say`Velero never restores objects of the kind ${object.kind}.`);
  if (hasEnded(object)) return spared(object, 'ended', () => say`It has ended, so Velero does not restore it.`);
  const remade = remadeBecause(object, inventory);
  return remade
    ? spared(object, 'made by Kubernetes', () => say`${remade}, so Velero does not restore it.`)
    : notBackedUp(object, inventory);
}
