import { CONFIG_MAP, SECRET } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { listed, say } from '../../util/prose';
import { shellCommand } from '../../util/shell';
import { unmetNeeds } from '../autoCreated';
import type { CheckContext } from '../context';
import type { Fix } from '../finding';
import { type FixCommand, fixOf } from './commands';
import { addressOf, kubectl } from './kubectl';

// A file name rather than a variable: were a variable unset, kubectl would write to the source.
const TARGET_FILE = 'target.kubeconfig';
const TO_TARGET = `kubectl --kubeconfig ${TARGET_FILE}`;

const SOURCE_ONLY = { metadata: { uid: null, resourceVersion: null, ownerReferences: null } };
const STRIP = shellCommand(
  'kubectl',
  'patch',
  '--local',
  '-f',
  '-',
  '--type=merge',
  '-p',
  JSON.stringify(SOURCE_ONLY),
  '-o',
  'json',
);

const isData = ({ groupKind }: KubeObject): boolean => groupKind === SECRET || groupKind === CONFIG_MAP;

/** Copies the objects to the target, after the Secrets and ConfigMaps that they read. The source is unchanged. */
export function copyFix(wanted: readonly KubeObject[], context: CheckContext): Fix {
  const { graph } = context;
  const needs = unmetNeeds(wanted, context);
  const objects = [...needs.filter(isData), ...wanted];
  const further = needs.filter((need) => !isData(need));
  const namespaces = [...new Set(objects.map((object) => graph.namespaceOf(object)))].filter(Boolean);
  const steps: FixCommand[] = [
    ...namespaces.map((name) => ({
      command: `${kubectl('create', { groupKind: 'namespace', namespace: '', name }, '--dry-run=client', '-o', 'json')} | ${TO_TARGET} apply -f -`,
      change: {},
    })),
    ...objects.map((object) => ({
      command: `${kubectl('get', addressOf(object, graph), '-o', 'json')} | ${STRIP} | ${TO_TARGET} create -f -`,
      change: { copied: [object.id] },
    })),
  ];
  return fixOf(say`Copy ${listed(objects, 3)} to the target before the move.`, steps, [
    say`Put the target's kubeconfig in place of ${{ code: TARGET_FILE }}. A copy has no owners and no status.`,
    ...(objects.every(isData) ? [] : [say`The original stays, so controllers in both clusters may act on it at once.`]),
    ...(further.length > 0 ? [say`It needs ${listed(further, 3)} in turn, which this does not bring.`] : []),
  ]);
}
