// "Extras" are the Secrets and ConfigMaps that a backup holds only because other objects need them. clusterctl neither
// saves nor restores them.

import { CONFIG_MAP, SECRET } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { moveLabelOf } from './labels';

export const isPlainData = ({ groupKind }: KubeObject): boolean => groupKind === SECRET || groupKind === CONFIG_MAP;

export const isHelmRecord = (object: KubeObject): boolean =>
  isPlainData(object) && object.name.startsWith('sh.helm.release.v1.');

/** Has no owner and no move label. In a backup that makes it an extra, unless it is named after a Cluster. */
export const isUnattached = (object: KubeObject): boolean =>
  isPlainData(object) && object.ownerReferences.length === 0 && !moveLabelOf(object);
