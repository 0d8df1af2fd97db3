import { rankNamespaces } from '../clusterctl/namespace';
import type { Inventory } from '../graph/inventory';
import { CLUSTER } from '../kube/kinds';
import { matchesLabelSelector } from '../kube/labelSelector';
import { groupBy } from '../util/collections';
import type { Json } from '../util/json';
import { listed, plainText, say } from '../util/prose';
import type { Settings } from '../workspace/settings';
import type { Analysis } from './analysis';
import type { Input } from './input';
import { withTried } from './sharing';

/** Any namespace counts if some objects name none, since they would be placed in it. */
function hasNamespace(inventory: Inventory, namespace: string): boolean {
  return (
    rankNamespaces(inventory).some(({ name }) => name === namespace) ||
    inventory.objects.some((object) => !object.namespace && !inventory.isClusterScoped(object))
  );
}

/** Why the chosen names do not stand for one Cluster each, as a sentence that follows "error:". */
export function faultInChoice({
  input,
  settings: { clusters = [] },
  assignment: { move },
}: Analysis): string | undefined {
  const all = input.inventory.ofKind(CLUSTER).filter((one) => move?.discovery.inScope(one) ?? true);
  const byName = groupBy(all, ({ name }) => name);
  const name = clusters.find((one) => byName.get(one)?.length !== 1);
  if (name === undefined) return undefined;
  const homes = byName.get(name)?.map(({ namespace }) => namespace);
  if (homes)
    return plainText(say`there is a Cluster called ${name} in ${listed(homes)}. Choose the namespace with -n.`);
  const there = all.length > 0 ? say` It has ${listed([...byName.keys()], 10)}.` : '';
  return plainText(say`the namespace that moves has no Cluster called ${name}.${there}`);
}

/** Why `--cluster` or `--batch-size` cannot apply to this input. */
export function faultInSettings(analysis: Analysis): string | undefined {
  const { clusters, batchSize } = analysis.settings;
  const needsMove = (clusters || batchSize) && !analysis.assignment.move;
  return (
    faultInChoice(analysis) ??
    (needsMove ? `${clusters ? '--cluster' : '--batch-size'} needs the lanes of a move. Add --lanes move.` : undefined)
  );
}

export function clustersMatching({ planned }: Analysis, selector: Json): string[] {
  return planned
    .filter(({ groupKind, labels }) => groupKind === CLUSTER && matchesLabelSelector(selector, labels))
    .map(({ name }) => name)
    .sort();
}

function staleSettingsIn(asRead: Input, analysis: Analysis): Partial<Settings> {
  const {
    settings,
    input: { inventory },
  } = analysis;
  const { namespace, clusters, tried = [] } = settings;
  if (inventory.objects.length > 0 && namespace && !hasNamespace(inventory, namespace))
    return { namespace: undefined, clusters: undefined, tried: undefined };
  if (inventory.objects.length > 0 && clusters && faultInChoice(analysis))
    return { clusters: undefined, tried: undefined };
  const still = withTried({ settings, tried: tried.map(({ commands }) => [...commands]) }, () => asRead).tried ?? [];
  return still.length < tried.length ? { tried: still } : {};
}

/** Finds settings that no longer fit the input. That costs a plan for each tried fix, so a pass is remembered. */
export class ScopeCheck {
  private passed: { asRead: Input; scope: string } | undefined;

  staleSettings(asRead: Input, analysis: Analysis): Partial<Settings> | undefined {
    const { namespace, clusters, assumed, references, variables } = analysis.settings;
    const scope = JSON.stringify([analysis.resolved.lanes, namespace, clusters, assumed, references, variables]);
    if (this.passed?.asRead === asRead && this.passed.scope === scope) return undefined;
    const staleSettings = staleSettingsIn(asRead, analysis);
    this.passed = Object.keys(staleSettings).length === 0 ? { asRead, scope } : undefined;
    return this.passed ? undefined : staleSettings;
  }
}
