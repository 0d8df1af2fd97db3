import { PRESETS } from '../../core/order/presets';
import { describeSelector } from '../../core/order/selector';
import { counted } from '../../core/util/prose';
import type { Settings } from '../../view/types';

const NAMED_RULES = 3;

/** What the user has chosen, in a few words. Empty if that is nothing. */
export function describeSettings({
  preset,
  order,
  lanes,
  namespace,
  clusters,
  assumed,
  references = [],
  mutators = [],
}: Settings): string {
  const selectors = order ? [...order.first, ...order.last] : [];
  const titles = selectors.slice(0, NAMED_RULES).map((selector) => describeSelector(selector).title);
  const gist = order?.name ?? titles.join(', ') + (selectors.length > NAMED_RULES ? ', …' : '');
  const answers = Object.values(assumed).filter((answer) => answer !== undefined).length;
  return [
    order ? counted(selectors.length, 'rule') + (gist && ` (${gist})`) : preset && PRESETS[preset].title,
    mutators.length > 0 && counted(mutators.length, 'mutator'),
    lanes && `${lanes} lanes`,
    namespace !== undefined && (namespace ? `namespace ${namespace}` : 'all namespaces'),
    clusters && `only ${clusters.join(', ')}`,
    references.length > 0 && counted(references.length, 'References file'),
    answers > 0 && counted(answers, 'changed assumption'),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function describeVerdict({ errors, warnings, hasFailed }: NonNullable<Settings['sendersVerdict']>): string {
  if (hasFailed) return 'a mutator failed';
  const alarms = [errors > 0 && counted(errors, 'error'), warnings > 0 && counted(warnings, 'warning')];
  return alarms.filter(Boolean).join(' and ') || 'no error or warning';
}
