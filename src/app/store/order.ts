import { useMemo } from 'react';
import { withRules } from '../../core/order/deletion';
import type { FullOrder, OrderFile } from '../../core/order/kindOrder';
import {
  chosenLanes,
  fileOfSettings,
  type Resolved,
  resolve,
  type Settings,
  settingsOfFile,
} from '../../core/workspace/settings';
import type { StrategyName } from '../../view/types';
import { useSession } from './session';
import { changeSettings, useWorkspace } from './workspace';

export { STRATEGY_NAMES, STRATEGY_TITLES } from '../../core/lanes/options';

/** The preset, order and lanes in force. Unlike the view, they follow an edit at once. */
export function useResolved(): Resolved {
  const settings = useWorkspace((workspace) => workspace.settings);
  const isApp = useSession((session) => session.view?.isApp ?? false);
  return useMemo(() => resolve(settings, isApp), [settings, isApp]);
}

/** The order in force, with its lanes unless the input decides those. */
export function useOrderFile(): FullOrder & OrderFile {
  const settings = useWorkspace((workspace) => workspace.settings);
  const isApp = useSession((session) => session.view?.isApp ?? false);
  return useMemo(() => fileOfSettings(settings, isApp), [settings, isApp]);
}

const isAppLoaded = (): boolean => useSession.getState().view?.isApp ?? false;

export const resolvedNow = (): Resolved => resolve(useWorkspace.getState().settings, isAppLoaded());

export const orderFileNow = (): FullOrder & OrderFile =>
  fileOfSettings(useWorkspace.getState().settings, isAppLoaded());

/** What would be in force after `setOrderFile`. */
export function inForceWith(file: OrderFile): FullOrder & OrderFile {
  return fileOfSettings({ ...useWorkspace.getState().settings, ...settingsOfFile(file) }, isAppLoaded());
}

/** What the file leaves out is the preset's, or else follows the input. */
export function setOrderFile(file: OrderFile): void {
  changeSettings(settingsOfFile(file));
}

/** Choosing a preset replaces everything, so nothing of the previous one stays. */
export function settingsOfWholeOrder(file: OrderFile): Pick<Settings, 'preset' | 'order' | 'lanes'> {
  return { preset: undefined, ...settingsOfFile(file) };
}

/** With undefined, the input decides the lanes. A built-in preset has its own lanes, so only its rules are kept. */
export function setLanes(lanes: StrategyName | undefined): void {
  const { settings } = useWorkspace.getState();
  const isOverruled = !lanes && chosenLanes({ ...settings, lanes });
  changeSettings({ lanes, ...(isOverruled && { preset: undefined, order: resolvedNow().order }) });
}

/** The whole order, with these as the rules of the direction that is shown. */
export function orderWith(rules: FullOrder, settings: Settings): FullOrder {
  return withRules(resolve(settings, isAppLoaded()).order, rules, settings.delete);
}

export function setOrder(rules: FullOrder): void {
  changeSettings({ order: orderWith(rules, useWorkspace.getState().settings) });
}
