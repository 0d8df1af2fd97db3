import type { Code, Finding } from '../findings/finding';
import type { KubeObject } from '../kube/object';
import type { Prose } from '../util/prose';
import { plainText } from '../util/prose';

/** An object, and the line that lists it if that is more than its id. */
export type Case = KubeObject | [object: KubeObject, line: string];

/** One problem that rules a transfer out: a finding for each of its cases, and so none without any. */
export function refusals(code: Code, title: string, cases: readonly Case[]): Finding[] {
  return cases.map((one) => {
    const [object, line] = Array.isArray(one) ? one : [one, one.id];
    return { code, severity: 'error', object, related: [], chain: [], cause: title, title: [title], message: [line] };
  });
}

/** One sentence about all of these objects, or nothing without any. */
export function warning(code: Code, [object, ...related]: readonly KubeObject[], message: Prose): Finding[] {
  if (!object) return [];
  const cause = plainText(message);
  return [{ code, severity: 'warning', object, related, chain: [], cause, title: message, message }];
}
