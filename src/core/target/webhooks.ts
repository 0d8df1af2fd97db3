// A webhook configuration can outlive its backend, as when a namespace is deleted and then restored.

import { type Finding, findingOn } from '../findings/finding';
import { createOf, failsClosed, intercepts } from '../findings/hazards/admission';
import { SERVICE, WEBHOOK_CONFIGURATIONS } from '../kube/kinds';
import { listAt, textAt } from '../util/json';
import { say } from '../util/prose';
import type { Sides } from './sides';

export function unansweredWebhooks(sides: Sides): Finding[] {
  const { target, context } = sides;
  const configurations = WEBHOOK_CONFIGURATIONS.flatMap((kind) => target.ofKind(kind));
  return configurations.flatMap((configuration) =>
    listAt(configuration.body, 'webhooks').flatMap((webhook) => {
      const [namespace = '', name = ''] = ['namespace', 'name'].map((key) =>
        textAt(webhook, 'clientConfig', 'service', key),
      );
      // Only a Service that is about to be created is known to be absent: a dump lists few.
      const service = context.graph.find({ groupKind: SERVICE, namespace, name });
      const isComing = service && context.planned.has(service) && !target.at(SERVICE, namespace, name);
      if (!isComing || !failsClosed(webhook, configuration)) return [];
      const title = say`The target's ${configuration.kind} ${configuration.name} has no backend yet`;
      return sides.planned
        .filter((one) => one.group !== configuration.group)
        .filter((one) => intercepts(webhook, createOf(sides.sent(one), namespace, context), context) === 'surely')
        .map((object) =>
          findingOn(object, 'target-refuses', {
            severity: 'warning',
            related: [service],
            chain: [[service, object]],
            cause: `unanswered ${configuration.id}`,
            title,
            message: say`The target will refuse ${object} until the Pods behind ${service} are ready. Its ${configuration.kind} ${configuration.name} sends it there, and that Service is only being created now.`,
            advice: say`Create the backend first and wait for it, or take that webhook out of the target until the rest is there.`,
          }),
        );
    }),
  );
}
