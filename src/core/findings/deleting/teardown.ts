import type { Graph } from '../../graph/graph';
import { CLUSTER, NAMESPACE } from '../../kube/kinds';
import { isClusterApiGroup } from '../../kube/knownKinds';
import type { KubeObject } from '../../kube/object';
import { ObjectSet } from '../../kube/objectSet';
import { kustomizationOf } from '../../lanes/deleting/flux';
import { eventsOf, goesOnSuccess } from '../../lanes/helm';
import { asRun } from '../../plan/plan';
import { cached, lazy } from '../../util/collections';
import { clusterOf } from '../causes';
import type { CheckContext } from '../context';
import { Rights } from './access';

/** The API server refuses to delete these. */
const IMMORTAL = ['default', 'kube-system', 'kube-public'];

const PARTS = /^spec\.(infrastructure|controlPlane)Ref$/;

/** What a deletion removes, directly or along with something else. None of it depends on the order. */
export class Teardown {
  private static readonly made = new WeakMap<CheckContext, Teardown>();

  readonly context: CheckContext;
  readonly graph: Graph;
  /** What the tool asks to delete. */
  readonly deleted: ObjectSet;
  /** What the tool runs before it deletes anything, and afterwards, in order. */
  readonly hooks: { before: KubeObject[]; after: KubeObject[] } = { before: [], after: [] };
  /** What the cluster has, and the tool spares. */
  readonly kept: ObjectSet;
  /** All that the cluster has when the deletion starts. */
  readonly present = lazy(
    () => new ObjectSet(this.graph.inventory.objects.length, [...this.deleted.objects, ...this.kept.objects]),
  );
  readonly access = lazy(() => new Rights(this.graph));

  private readonly clustersByPart = lazy(() => {
    const named = this.graph.referencesAmong(this.graph.inventory.ofKind(CLUSTER), ({ path }) => PARTS.test(path));
    return new Map(named.map(({ from, to }) => [to, from]));
  });

  private constructor(context: CheckContext) {
    this.context = context;
    this.graph = context.graph;
    const { lanes, excluded } = context.assignment;
    const { length } = this.graph.inventory.objects;
    const start = lanes.findIndex(({ creates }) => !creates);
    for (const [at, { creates, members }] of lanes.entries())
      if (creates) this.hooks[at < start ? 'before' : 'after'].push(...asRun(members));
    const hooks = new Set([...this.hooks.before, ...this.hooks.after]);
    const goes = (one: KubeObject): boolean =>
      !hooks.has(one) && !(one.groupKind === NAMESPACE && IMMORTAL.includes(one.name));
    this.deleted = new ObjectSet(length, context.planned.objects.filter(goes));
    this.kept = new ObjectSet(
      length,
      excluded.filter(({ isAbsent }) => !isAbsent).map(({ object }) => object),
    );
  }

  static of(context: CheckContext): Teardown {
    return cached(Teardown.made, context, () => new Teardown(context));
  }

  ofKinds(groupKinds: Iterable<string>): KubeObject[] {
    return [...groupKinds].flatMap((kind) =>
      this.graph.inventory.ofKind(kind).filter((one) => this.present().has(one)),
    );
  }

  /** The deletions that remove the object: its own, its Namespace's and its CRD's. */
  takersOf(object: KubeObject): KubeObject[] {
    const { graph } = this;
    const namespace = graph.inventory.clusterScopedNamed(NAMESPACE, graph.namespaceOf(object));
    return [object, namespace, graph.inventory.crdOf(object.groupKind)].filter(
      (one): one is KubeObject => one !== undefined && this.deleted.has(one),
    );
  }

  /** Whether Helm has created this hook for an earlier event too, and has not removed it. */
  isLeftBehind(hook: KubeObject, event: keyof Teardown['hooks']): boolean {
    const earlier = event === 'after' ? /-(install|upgrade)$|^pre-delete$/ : /-(install|upgrade)$/;
    return !goesOnSuccess(hook) && eventsOf(hook).some((one) => earlier.test(one));
  }

  /** Under Flux, the loaded Kustomization that applies the object. Each Kustomization is deleted separately. */
  applierOf(object: KubeObject): KubeObject | undefined {
    return this.context.assignment.tool === 'flux' ? kustomizationOf(object, this.graph.inventory) : undefined;
  }

  /** The Cluster that deletes this part, and waits until it is gone. */
  clusterAbove(object: KubeObject): KubeObject | undefined {
    if (!isClusterApiGroup(object.group)) return undefined;
    const isMachinery = /Machine(Deployment|Set|Pool)?$/.test(object.kind);
    return isMachinery ? clusterOf(object, this.context) : this.clustersByPart().get(object);
  }

  /** The deletions that start the object's clean-up, with the preferred one first. */
  startersOf(object: KubeObject): KubeObject[] {
    const cluster = this.clusterAbove(object);
    const own = this.takersOf(object);
    return cluster && this.deleted.has(cluster) ? [cluster, ...own] : own;
  }
}
