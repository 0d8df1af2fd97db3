// A move is refused until a credential has its label. A backup runs unattended, so it includes the credential instead.

import { isHelmRecord, isPlainData } from '../clusterctl/extras';
import type { Finding } from '../findings/finding';
import { isRecreated } from '../findings/remade';
import type { KubeObject, Manifest } from '../kube/object';
import { textAt } from '../util/json';
import { isLeftOut } from './backupFindings';
import { ownersIn, withPatch } from './content';
import type { Observed } from './request';

/**
 * Adds to the backup the Secrets and ConfigMaps that it would lack, or returns undefined if there are none. They lose
 * owners outside the backup, such as an ExternalSecret, or the target would garbage-collect them.
 */
export function withNeeds(manifests: readonly Manifest[], { review }: Observed): Manifest[] | undefined {
  const { context, findings } = review;
  const { inventory } = context.graph;
  // An optional reference is only a note in a move, but the object exists, so it is in use.
  const isOptional = ({ code, inferred, object }: Finding): boolean =>
    code === 'left-behind' && !inferred && !isHelmRecord(object) && !isRecreated(object, context);
  const isNeed = (one: Finding): boolean =>
    isPlainData(one.object) && !one.absentId && (isLeftOut(one) || isOptional(one));
  const needs = new Set(findings.filter(isNeed).map(({ object }) => object));
  const comes = (owner: KubeObject | undefined): boolean =>
    owner !== undefined && (needs.has(owner) || context.planned.has(owner));
  const taken = (need: KubeObject): Manifest => {
    const owners = ownersIn(need).filter((one) => comes(inventory.withUid(textAt(one, 'uid'))));
    return { ...withPatch(need, { metadata: { ownerReferences: owners.length > 0 ? owners : null } }), inBackup: true };
  };
  const byId = new Map(Array.from(needs, (need) => [need.id, taken(need)]));
  return needs.size > 0 ? manifests.map((one) => byId.get(one.id) ?? one) : undefined;
}
