import type { Settings } from '../../core/engine/types';
import { PRESETS } from '../../core/order/presets';
import { countOf } from '../ui/format';

/** What the user has chosen, in a few words. Empty if that is nothing. */
export function describeSettings({ preset, order, lanes, namespace, assumed, mutators = [] }: Settings): string {
  const rules = order && countOf(order.first.length + order.last.length, 'rule');
  const answers = Object.values(assumed).filter((answer) => answer !== undefined).length;
  return [
    order?.name ? `${order.name} (${rules})` : (rules ?? (preset && PRESETS[preset].title)),
    mutators.length > 0 && countOf(mutators.length, 'mutator'),
    lanes && `${lanes} lanes`,
    namespace !== undefined && (namespace ? `namespace ${namespace}` : 'all namespaces'),
    answers > 0 && countOf(answers, 'changed assumption'),
  ]
    .filter(Boolean)
    .join(' · ');
}
