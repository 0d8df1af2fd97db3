import type { Reference } from '../../graph/reference';
import type { KubeObject } from '../../kube/object';
import { HELM_DELETION } from '../../lanes/annotations';
import { hookAnnotation, removedOnSuccessBy } from '../../lanes/argocd';
import { eventsOf, goesOnSuccess } from '../../lanes/helm';
import type { StrategyName } from '../../lanes/options';
import { groupBy } from '../../util/collections';
import { say } from '../../util/prose';
import { isAlwaysThere } from '../autoCreated';
import type { Check } from '../context';
import { isFirm } from '../context';
import { type Finding, findingOn, type Severity } from '../finding';

interface Deletion {
  /** The annotation that has the hook deleted while `user` still needs it, if there is one. */
  keyFor(hook: KubeObject, user: KubeObject): string | undefined;
  when: string;
}

const DELETIONS: Partial<Record<StrategyName, Deletion>> = {
  helm: {
    keyFor(hook, user) {
      const [own, users] = [eventsOf(hook), eventsOf(user)];
      const outlives = users.length === 0 || (users.includes('post-install') && !own.includes('post-install'));
      return own.length > 0 && outlives && goesOnSuccess(hook) ? HELM_DELETION : undefined;
    },
    when: 'Helm deletes that hook once the hooks of its event have run',
  },
  // Argo CD deletes hooks when the whole sync ends (gitops-engine's sync_context.go), so other hooks are safe.
  argocd: {
    keyFor: (hook, user) => (hookAnnotation(hook) && !hookAnnotation(user) ? removedOnSuccessBy(hook) : undefined),
    when: 'Argo CD deletes that hook when the sync succeeds',
  },
};

/** A binding only loses its effect, and a Job that Argo CD waits for has finished by then. Other users break. */
function severityOf({ from, basis, path }: Reference, lanes: StrategyName): Severity | undefined {
  if (lanes === 'argocd' && from.kind === 'Job' && basis === 'table') return undefined;
  return from.kind.endsWith('Binding') || path.includes('imagePullSecrets') ? 'warning' : 'error';
}

export const deletedHook: Check = ({ graph, planned }, lanes) => {
  const deletion = DELETIONS[lanes];
  if (!deletion) return [];
  const isNeed = (one: Reference): boolean =>
    (isFirm(one) || one.ifAbsent === 'fails') &&
    !one.rule?.mayDangle &&
    !one.rule?.produces &&
    !isAlwaysThere(one.address, graph);
  return planned.objects.flatMap((object) =>
    Array.from(groupBy(graph.referencesOf(object).filter(isNeed), ({ to }) => to)).flatMap(
      ([hook, [reference]]): Finding[] => {
        const key = hook && planned.has(hook) ? deletion.keyFor(hook, object) : undefined;
        const severity = severityOf(reference, lanes);
        if (!hook || !key || !severity) return [];
        return [
          findingOn(object, 'order-hazard', {
            severity,
            related: [hook],
            chain: [[hook, object]],
            cause: `deleted hook ${hook.id}`,
            title: say`${hook} is deleted while it is still needed`,
            pattern: {
              key: `deleted hook ${hook.groupKind}`,
              subject: say`${hook}`,
              title: (subjects) => say`${subjects} are deleted while they are still needed`,
            },
            message: say`${object} will be left without ${hook}, which it needs by ${{ code: reference.path }}. ${deletion.when}, as its ${{ code: key }} asks.`,
            advice: say`Take the deletion on success out of that annotation, or give what stays an object of its own that is no hook.`,
          }),
        ];
      },
    ),
  );
};
