import { describeAddress } from '../../graph/directory';
import type { Graph } from '../../graph/graph';
import type { Reference } from '../../graph/reference';
import { KUSTOMIZATION } from '../../graph/table/addOns';
import type { KubeObject } from '../../kube/object';
import { idOf } from '../../kube/object';
import { groupBy, sortedBy } from '../../util/collections';
import { components } from '../../util/components';
import { listAt, valueAt } from '../../util/json';
import { listed, say } from '../../util/prose';
import type { Check } from '../context';
import { isDependsOn } from '../context';
import { type Finding, findingOn } from '../finding';

/** Flux waits until every `dependsOn` entry is ready, so no member of a cycle ever is. */
export const dependsOnCycle: Check = ({ graph, planned }) => {
  const awaitedBy = (object: KubeObject): KubeObject[] =>
    graph
      .referencesOf(object)
      .filter(isDependsOn)
      .flatMap(({ to }) => to ?? []);
  const candidates = planned.objects.filter(({ group }) => group.endsWith('.fluxcd.io'));
  return components(candidates, awaitedBy).flatMap((component) => {
    const members = new Set(component);
    const cycle = sortedBy(component, ({ id }) => id);
    const title =
      cycle.length > 1 ? say`${listed(cycle, 3)} wait for each other` : say`${listed(cycle)} waits for itself`;
    return cycle.flatMap((object): Finding[] => {
      const next = awaitedBy(object).find((one) => members.has(one));
      if (!next) return [];
      return [
        findingOn(object, 'order-hazard', {
          related: [next],
          chain: [[next, object]],
          cause: `dependsOn ${cycle[0]?.id}`,
          title,
          pattern: {
            key: `dependsOn ${object.groupKind}`,
            title: (subjects) => say`${subjects} are each in a cycle of ${{ code: 'dependsOn' }}`,
          },
          message: say`Flux will never apply ${object}, or anything that depends on it. Its ${{ code: 'spec.dependsOn' }} names ${next === object ? 'itself' : say`${next}, and that leads back to it`}.`,
          advice: say`Remove one ${{ code: 'dependsOn' }} entry of the cycle.`,
        }),
      ];
    });
  });
};

/** Flux evaluates `healthCheckExprs` only with `wait` or `healthChecks`. Otherwise dependents start at once. */
export const unusedHealthCheck: Check = ({ graph, planned }, lanes) => {
  const isIdle = ({ body }: KubeObject): boolean =>
    listAt(body, 'spec', 'healthCheckExprs').length > 0 &&
    valueAt(body, 'spec', 'wait') !== true &&
    listAt(body, 'spec', 'healthChecks').length === 0;
  const all = lanes === 'move' ? [] : graph.inventory.ofKind(KUSTOMIZATION).filter((one) => planned.has(one));
  const dependents = groupBy(
    graph.referencesAmong(
      sortedBy(all, ({ id }) => id),
      isDependsOn,
    ),
    ({ to }) => to,
  );
  return all.filter(isIdle).flatMap((object): Finding[] => {
    const related = dependents.get(object)?.map(({ from }) => from);
    if (!related) return [];
    return [
      findingOn(object, 'order-hazard', {
        severity: 'warning',
        related,
        chain: related.map((one) => [object, one] as const),
        cause: 'idle health check',
        title: say`Flux does not run the health checks that others depend on`,
        message: say`Flux will start on ${listed(related, 3)} before what ${object} applies is healthy. It reads ${{ code: 'healthCheckExprs' }} only while it waits.`,
        advice: say`Set ${{ code: 'wait: true' }}, or list the objects in ${{ code: 'healthChecks' }}.`,
      }),
    ];
  });
};

/** The input may be only part of a repository, so warn only if a like object suggests that the entry is wrong. */
export function absentDependency({ from, address, path }: Reference, dependencies: Dependencies): Finding | undefined {
  const sameNamed = dependencies.named.get(`${address.groupKind}/${address.name}`)?.find((one) => one !== from);
  const hasNeighbours = dependencies.placed
    .get(`${address.groupKind}/${address.namespace}`)
    ?.some((one) => one !== from);
  if (!sameNamed && !hasNeighbours) return undefined;
  const absent = describeAddress(address);
  return findingOn(from, 'missing-reference', {
    severity: 'warning',
    related: sameNamed ? [sameNamed] : [],
    cause: `missing ${idOf(address.groupKind, address.namespace, address.name)}`,
    title: say`${absent} is waited for, but is not in the input`,
    pattern: {
      key: `awaited ${address.groupKind}`,
      subject: say`${absent}`,
      title: (subjects) => say`${subjects} are waited for, but are not in the input`,
    },
    message: say`Flux will not apply ${from} until ${absent} is ready, and that is not in the input. It is named in ${{ code: path }}.${sameNamed ? say` ${sameNamed} is in namespace ${sameNamed.namespace}, which the entry has to say.` : ''}`,
    advice: say`Correct the entry, or load the manifests that hold what it names.`,
  });
}

/** Flux's objects by kind and name, and by kind and namespace. */
type Dependencies = Record<'named' | 'placed', ReadonlyMap<string, KubeObject[]>>;

export function dependenciesIn(graph: Graph): Dependencies {
  const objects = sortedBy(
    graph.inventory.objects.filter(({ group }) => group.endsWith('.fluxcd.io')),
    ({ id }) => id,
  );
  return {
    named: groupBy(objects, ({ groupKind, name }) => `${groupKind}/${name}`),
    placed: groupBy(objects, (one) => `${one.groupKind}/${graph.namespaceOf(one)}`),
  };
}
