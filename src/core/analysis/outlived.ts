import { rankNamespaces } from '../clusterctl/namespace';
import type { Inventory } from '../graph/inventory';
import { CLUSTER } from '../kube/kinds';
import type { Settings } from '../workspace/settings';
import type { Analysis } from './analysis';
import type { Input } from './input';
import { withTried } from './sharing';

/** A namespace also applies as the home of objects that name none. */
function hasNamespace(inventory: Inventory, namespace: string): boolean {
  return (
    rankNamespaces(inventory).some(({ name }) => name === namespace) ||
    inventory.objects.some((object) => !object.namespace && !inventory.isClusterScoped(object))
  );
}

function outlivedIn(
  asRead: Input,
  { input: { inventory }, assignment: { move }, settings }: Analysis,
): Partial<Settings> {
  const { namespace, clusters, tried = [] } = settings;
  if (inventory.objects.length > 0 && namespace && !hasNamespace(inventory, namespace))
    return { namespace: undefined, clusters: undefined, tried: undefined };
  const isThere = (name: string): boolean =>
    inventory.ofKind(CLUSTER).some((one) => one.name === name && (move?.discovery.inScope(one) ?? true));
  if (inventory.objects.length > 0 && clusters && !clusters.every(isThere))
    return { clusters: undefined, tried: undefined };
  const still = withTried({ settings, tried: tried.map(({ commands }) => [...commands]) }, () => asRead).tried ?? [];
  return still.length < tried.length ? { tried: still } : {};
}

/** Finds the choices that the objects no longer call for. That takes a plan for each tried fix, so it is done seldom. */
export class ScopeCheck {
  private passed: { asRead: Input; scope: string } | undefined;

  /** The changes that take them out of the settings, if there are any. */
  outlived(asRead: Input, analysis: Analysis): Partial<Settings> | undefined {
    const { namespace, clusters, assumed, references, variables } = analysis.settings;
    const scope = JSON.stringify([analysis.resolved.lanes, namespace, clusters, assumed, references, variables]);
    if (this.passed?.asRead === asRead && this.passed.scope === scope) return undefined;
    const outlived = outlivedIn(asRead, analysis);
    this.passed = Object.keys(outlived).length === 0 ? { asRead, scope } : undefined;
    return this.passed ? undefined : outlived;
  }
}
