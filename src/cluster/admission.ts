// A cluster's webhooks and admission policies, as far as they may be read.

import type { KubeObject } from '../core/kube/object';
import { cached } from '../core/util/collections';
import type { Json } from '../core/util/json';
import { listAt } from '../core/util/json';
import { writeJson } from '../core/util/jsonText';
import { servedAs } from './discovery';
import type { ClusterReader } from './reader';

const KINDS = ['Validating', 'Mutating']
  .flatMap((how) => [`${how}WebhookConfiguration`, `${how}AdmissionPolicy`])
  .map((kind) => `${kind}.admissionregistration.k8s.io`);

export interface Admission {
  /** Whether a webhook or a policy may intercept this operation. True if they could not be listed. */
  judges(operation: 'CREATE' | 'UPDATE' | 'DELETE', object: KubeObject): boolean;
  /** Whether `word` is in the refusal, or in the policy that the refusal names. */
  mentions(refusal: string, word: string): boolean;
}

const covers = (rule: Json, key: string, wanted = ''): boolean =>
  listAt(rule, key).some((one) => one === wanted || one === '*' || one === '*/*');

export async function readAdmission(reader: ClusterReader): Promise<Admission> {
  const { resources } = (await reader.facts()).served;
  const { objects, unlisted } = await reader.scan([], 'whole', KINDS);
  const rules = objects.flatMap(({ body }) => [
    ...listAt(body, 'webhooks').flatMap((webhook) => listAt(webhook, 'rules')),
    ...listAt(body, 'spec', 'matchConstraints', 'resourceRules'),
  ]);
  const answers = new Map<string, boolean>();
  return {
    judges: (operation, object) =>
      unlisted.size > 0 ||
      cached(answers, `${operation} ${object.groupKind}`, () =>
        rules.some(
          (rule) =>
            covers(rule, 'operations', operation) &&
            covers(rule, 'apiGroups', object.group) &&
            covers(rule, 'resources', resources.get(servedAs(object))?.name),
        ),
      ),
    mentions(refusal, word) {
      const policy = objects.find(({ name }) => refusal.includes(`ValidatingAdmissionPolicy '${name}'`));
      return (refusal + writeJson(policy?.body.spec ?? null)).includes(word);
    },
  };
}
