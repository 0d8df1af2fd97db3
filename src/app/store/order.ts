import { useMemo } from 'react';
import type { FullOrder, KindOrder } from '../../core/order/kindOrder';
import { type Resolved, resolve } from '../../core/workspace/settings';
import { useSession } from './session';
import { changeSettings, useWorkspace } from './workspace';

/** The preset, order and lanes in force. Unlike the view, they follow an edit at once. */
export function useResolved(): Resolved {
  const settings = useWorkspace((workspace) => workspace.settings);
  const isApp = useSession((session) => session.view?.isApp ?? false);
  return useMemo(() => resolve(settings, isApp), [settings, isApp]);
}

export function useOrder(): FullOrder {
  return useResolved().order;
}

export function setOrder(order: KindOrder): void {
  changeSettings({ order });
}
