import { create } from 'zustand';

export type SidePanel = 'rules' | 'details';

/** In pixels. Any narrower, and a panel's tabs no longer fit. */
export const PANEL_WIDTHS: Record<SidePanel, { least: number; most: number }> = {
  rules: { least: 264, most: 640 },
  details: { least: 280, most: 800 },
};

/** In a narrower window, the plan needs the room more than the rules do. */
const ROOM_FOR_RULES = 1700;

/** A panel's width follows the window until the user sets one. */
export const useSidePanels = create<Record<SidePanel, { isFolded: boolean; width?: number }>>(() => ({
  rules: { isFolded: (globalThis.innerWidth ?? ROOM_FOR_RULES) < ROOM_FOR_RULES },
  details: { isFolded: false },
}));

export function foldPanel(panel: SidePanel, isFolded: boolean): void {
  useSidePanels.setState((panels) => ({ [panel]: { ...panels[panel], isFolded } }));
}

export function resizePanel(panel: SidePanel, wanted: number | undefined): void {
  const { least, most } = PANEL_WIDTHS[panel];
  const width = wanted === undefined ? undefined : Math.round(Math.max(least, Math.min(wanted, most)));
  useSidePanels.setState({ [panel]: { isFolded: false, width } });
}
