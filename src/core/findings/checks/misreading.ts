// Input that is taken for something that it is not. Any other finding would then be false, and its fix could do harm.

import { DUMP_ANNOTATION } from '../../kube/dumpRecord';
import { CLUSTER, NAMESPACE } from '../../kube/kinds';
import { idOf } from '../../kube/object';
import { listed, say } from '../../util/prose';
import type { CheckContext } from '../context';
import type { Finding } from '../finding';

/** Each cluster has its own kube-system. */
function twoClusters({ conflicts }: CheckContext): Finding | undefined {
  const { kept, others = [] } = conflicts.find((one) => one.kept.id === idOf(NAMESPACE, '', 'kube-system')) ?? {};
  const other = others.find(({ uid }) => uid && kept?.uid && uid !== kept.uid);
  return (
    kept &&
    other && {
      code: 'duplicate',
      severity: 'error',
      object: kept,
      related: [],
      chain: [],
      cause: 'two clusters',
      title: say`The input is of two clusters`,
      message: say`Nothing was checked, because ${{ strong: other.file }} and ${{ strong: kept.file }} are dumps of different clusters.`,
      advice: say`Give the target's dump with ${{ code: '--target' }}. In the app, open the list of files at the top, and choose Use as the target.`,
    }
  );
}

/** Of other namespaces, a dump of one holds the Clusters alone. */
function otherNamespace({ assignment: { move }, graph: { inventory } }: CheckContext): Finding | undefined {
  const dumped = inventory.records().map(({ namespace }) => namespace);
  if (dumped.length === 0 || dumped.includes('')) return undefined;
  const files = new Set(
    inventory.ofKind(NAMESPACE).flatMap((one) => (one.annotations[DUMP_ANNOTATION] ? one.file : [])),
  );
  const object = move?.discovery
    .seenOfKind(CLUSTER)
    .find((one) => !dumped.includes(one.namespace) && files.has(one.file));
  return (
    object && {
      code: 'missing-reference',
      severity: 'error',
      object,
      related: [],
      chain: [],
      cause: 'other namespace',
      title: say`The dump is of another namespace`,
      message: say`Nothing was checked, because the dump is of ${listed(dumped)}, and holds none of the objects of ${object} in ${object.namespace}.`,
      advice: say`Dump that namespace, or all of them with ${{ code: '-A' }}.`,
    }
  );
}

export const misreading = (context: CheckContext): Finding | undefined =>
  twoClusters(context) ?? otherNamespace(context);
