// Asks the servers whether each verb of a transfer is allowed.

import pMap from 'p-map';
import { type Finding, findingOn } from '../core/findings/finding';
import type { KubeObject } from '../core/kube/object';
import type { Side } from '../core/transfer/request';
import type { Round } from '../core/transfer/round';
import { valueAt } from '../core/util/json';
import { say } from '../core/util/prose';
import { CONCURRENT_READS, namespaceIn, servedAs } from './discovery';
import type { ClusterReader } from './reader';

const REVIEWS = '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews';

type Resource = Record<'group' | 'resource' | 'namespace', string>;

interface Need {
  verbs: readonly string[];
  /** The finding is about this object. */
  object: KubeObject;
  /** Defaults to the object's own resource and namespace. */
  resource?: Resource;
}

function needsOf(side: Side, { request, items }: Round, namespaces: readonly KubeObject[]): Need[] {
  if (side === 'target') {
    const verbs = request.kind === 'restore' ? ['create', 'patch'] : ['get', 'create', 'patch', 'update', 'delete'];
    const missing = items.filter(({ state }) => state === 'missing');
    return [
      ...missing.map(({ sent }) => ({ verbs, object: sent })),
      ...namespaces.map((object) => ({ verbs: ['create'], object })),
    ];
  }
  const going = items.filter(({ fate }) => fate === 'going').map(({ source }) => source);
  const resource = { group: 'coordination.k8s.io', resource: 'leases', namespace: request.mark.namespace };
  return [
    ...going.map((object) => ({ verbs: ['get', 'patch', 'delete'], object })),
    ...going.slice(0, 1).map((object) => ({ verbs: ['get', 'create', 'update', 'delete'], object, resource })),
  ];
}

function denial(side: Side, object: KubeObject, verb: string, { resource, group, namespace }: Resource): Finding {
  const what = `${verb} ${resource}${group && `.${group}`}${namespace && ` in namespace ${namespace}`}`;
  return findingOn(object, 'forbidden', {
    cause: `forbidden ${side} ${resource}.${group} ${verb}`,
    title: say`The ${side} does not allow you to ${what}`,
    pattern: {
      key: `forbidden ${side}`,
      subject: [what],
      title: (all) => say`The ${side} does not allow you to ${all}`,
    },
    message: say`It would stop halfway, because the ${side} does not allow you to ${what}.`,
    advice: say`Use a kubeconfig that may, or have the role extended.`,
  });
}

/** `namespaces` are those to create. A review that fails counts as allowed. */
export async function deniedIn(
  side: Side,
  round: Round,
  namespaces: readonly KubeObject[],
  reader: ClusterReader,
): Promise<Finding[]> {
  const { resources } = (await reader.facts()).served;
  const questions = new Map<string, { object: KubeObject; verb: string; what: Resource }>();
  for (const { verbs, object, resource } of needsOf(side, round, namespaces)) {
    const what = resource ?? {
      group: object.group,
      resource: resources.get(servedAs(object))?.name ?? '',
      namespace: namespaceIn(resources, object) ?? '',
    };
    for (const verb of what.resource ? verbs : []) questions.set(JSON.stringify([verb, what]), { object, verb, what });
  }
  const answers = await pMap(
    questions.values(),
    async ({ object, verb, what }) => {
      const spec = { resourceAttributes: { verb, ...what } };
      const review = { apiVersion: 'authorization.k8s.io/v1', kind: 'SelfSubjectAccessReview', spec };
      const { body } = await reader.client.send('POST', REVIEWS, review);
      return valueAt(body, 'status', 'allowed') === false ? denial(side, object, verb, what) : [];
    },
    { concurrency: CONCURRENT_READS },
  );
  return answers.flat();
}
