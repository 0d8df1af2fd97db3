// Reads and plans the origin, and compares the plan with the target.

import type { Analysis } from '../core/analysis/analysis';
import { describeMove } from '../core/analysis/describe';
import { inputOfManifests, type LivePlanner } from '../core/analysis/live';
import { withTarget } from '../core/analysis/target';
import type { MoveMark } from '../core/clusterctl/marks';
import { moveMarkOn, originalKey } from '../core/clusterctl/marks';
import { Inventory } from '../core/graph/inventory';
import { collect } from '../core/input/collect';
import { CLUSTER, CRD, NAMESPACE } from '../core/kube/kinds';
import type { KubeObject, Manifest } from '../core/kube/object';
import { markFrom } from '../core/target/markedMove';
import { identityOf, Sides } from '../core/target/sides';
import { unrelatedClusters } from '../core/transfer/bystanders';
import type { Intent, Side } from '../core/transfer/request';
import { ApiError } from './client';
import { MutatorError } from './errors';
import type { ClusterReader } from './reader';

/** A cluster, which is planned anew at each reading, or a backup that has been through its mutators. */
export type Origin = SourceCluster | { backup: Analysis };

export interface SourceCluster {
  reader: ClusterReader;
  planner: Pick<LivePlanner, 'plan'>;
}

/** What identifies a transfer. The marks record it. */
export type TransferScope = Pick<
  MoveMark,
  'namespace' | 'clusters' | 'toNamespace' | 'mutators' | 'mutatorDigest' | 'wave'
>;

export interface ScopedAnalysis {
  analysis: Analysis;
  /** A resume takes its Clusters and its new namespace from the marks. */
  scope: TransferScope & Pick<MoveMark, 'from' | 'to'>;
}

export function from<T>(side: Side, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw error instanceof ApiError ? new ApiError(`the ${side} could not be read: ${error.message}`) : error;
  });
}

/** Once deleting has begun, narrows the move to its own Clusters, so that a new one is left in the source. */
function clustersOf(
  source: readonly Manifest[],
  landed: readonly Manifest[],
  marks: readonly MoveMark[],
): string[] | undefined {
  const [{ namespace } = { namespace: '' }] = marks;
  if (!marks.some(({ isDeleting, counts }) => isDeleting || counts)) return undefined;
  const copied = new Set(landed.filter(({ groupKind }) => groupKind === CLUSTER).map(({ name }) => name));
  const clusters = source.filter((one) => one.groupKind === CLUSTER && one.namespace === namespace);
  const own = clusters.filter((one) => moveMarkOn(one) || copied.has(one.name)).map(({ name }) => name);
  return own.length < clusters.length ? own : undefined;
}

async function planSource(
  { reader, planner }: SourceCluster,
  target: ClusterReader | undefined,
  asked: TransferScope,
  intent: Intent,
): Promise<ScopedAnalysis & { roots: Manifest[]; copies: Manifest[] }> {
  const [{ manifests }, roots = []] = await Promise.all([
    from('source', reader.dump(asked.namespace)),
    target && from('target', target.roots()),
  ]);
  const facts = manifests.filter(({ groupKind }) => groupKind === NAMESPACE || groupKind === CRD);
  const source = new Inventory(collect(facts).objects);
  const isOfThisMove = (one: Manifest): boolean => markFrom(source, one)?.namespace === asked.namespace;
  const marks =
    intent === 'start' ? [] : [...manifests, ...roots].filter(isOfThisMove).flatMap((one) => moveMarkOn(one) ?? []);
  const { clusters = marks[0]?.clusters, toNamespace = marks[0]?.toNamespace } = asked;
  const copies = roots.filter(isOfThisMove);
  // A finished copy has lost its mark, so every Cluster beside a marked copy counts.
  const landed = roots.filter(({ namespace }) => copies.some((copy) => copy.namespace === namespace));
  const analysis = await planner.plan(manifests, {
    clusters: clusters ?? clustersOf(manifests, landed, marks),
    toNamespace,
  });
  if (analysis.mutation?.failure) throw new MutatorError(analysis.mutation);
  const scope = { ...asked, clusters, toNamespace, from: identityOf(source), to: '' };
  return { analysis, scope, roots, copies };
}

async function planBackup(
  analysis: Analysis,
  target: ClusterReader | undefined,
  asked: TransferScope,
): Promise<ScopedAnalysis & { roots: Manifest[]; copies: Manifest[] }> {
  const roots = target ? await from('target', target.roots()) : [];
  const originals = new Set(analysis.planned.map(originalKey));
  const copies = roots.filter((one) => originals.has(moveMarkOn(one)?.original ?? ''));
  return { analysis, scope: { ...asked, from: '', to: '' }, roots, copies };
}

/**
 * `expected` are copies seen earlier, which are read even if the plan no longer has their originals. The parts of the
 * `landed` Clusters are skipped.
 */
export async function read(
  origin: Origin,
  target: ClusterReader | undefined,
  asked: TransferScope,
  intent: Intent,
  expected: readonly KubeObject[],
  withDependents: boolean,
  landed: readonly string[] = [],
): Promise<ScopedAnalysis> {
  const isRestore = 'backup' in origin;
  const { analysis, scope, roots, copies } = await (isRestore
    ? planBackup(origin.backup, target, asked)
    : planSource(origin, target, asked, intent));
  if (!target) return { analysis, scope };
  const { context, findings } = analysis.review;
  const renamed = new Map(scope.toNamespace ? [[scope.namespace, scope.toNamespace]] : []);
  const sides = new Sides(context, analysis.mutation?.results ?? new Map(), renamed, new Inventory([]), () =>
    describeMove(analysis),
  );
  const sent = [...sides.planned.map((one) => sides.sent(one)), ...expected];
  target.bystanders = {
    namespace: sides.landingOf(scope.namespace),
    clusters: unrelatedClusters(landed, sent),
    kept: [],
    kinds: [],
  };
  const { manifests } = await from(
    'target',
    target.landing(
      [sides.landingOf(scope.namespace), ...copies.map(({ namespace }) => namespace)],
      sent,
      findings.filter(({ object }) => !context.planned.has(object)).map(({ object }) => sides.addressOf(object)),
      intent === 'rollback' || withDependents,
    ),
  );
  const input = inputOfManifests([...new Map([...roots, ...manifests].map((one) => [one.id, one])).values()]);
  return {
    analysis: withTarget(analysis, input, isRestore ? 'restore' : 'before', renamed),
    scope: { ...scope, to: identityOf(input.inventory) },
  };
}
