import { counted, formatNumber } from '../../core/util/prose';
import type { LaneView, Wiring } from '../../view/types';

/** What follows a lane's title, on the canvas and in a picture of it: its size, and why it comes where it does. */
export function subtitleOf(
  { name, count, hidden, isAtRisk }: LaneView,
  reasons: Wiring['reasons'] | undefined,
): string {
  const size = `${counted(count - hidden, 'object')}${hidden > 0 ? `, ${formatNumber(hidden)} hidden` : ''}`;
  const reason = isAtRisk ? 'these do harm or come to harm, unless you act' : reasons?.get(name);
  return reason ? `${size} · ${reason}` : size;
}

/** The colour of the lane for what is at risk. */
export function alarmOf({ isAtRisk, cards }: LaneView): 'error' | 'warning' | undefined {
  if (!isAtRisk) return undefined;
  return cards.some(({ exclusion, finding }) => exclusion?.unexpected || finding?.severity === 'error')
    ? 'error'
    : 'warning';
}
