import { TIE_BREAK_NAMES, type TieBreakName } from '../../core/order/kindOrder';
import { TIE_BREAKS } from '../../core/order/tieBreaks';
import type { StrategyName } from '../../view/types';
import { STRATEGY_TITLES } from '../store/order';

export const TIES = TIE_BREAK_NAMES.map((value) => ({ value, label: `${TIE_BREAKS[value].summary} (${value})` }));

export const describeTies = (tieBreak: TieBreakName): string => `ties by ${TIE_BREAKS[tieBreak].summary}`;

export const describeLanes = (lanes: StrategyName | undefined): string =>
  lanes ? `the lanes “${STRATEGY_TITLES[lanes]}”` : 'lanes by the input';
