import { counted, formatNumber } from '../../core/util/prose';
import type { LaneView } from '../../view/types';

/** The lines under a lane's title, on the canvas and in a picture of it. */
export function countsOf({ count, hidden }: LaneView): string[] {
  return [counted(count - hidden, 'object'), ...(hidden > 0 ? [`${formatNumber(hidden)} hidden`] : [])];
}
