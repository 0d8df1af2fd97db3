export interface KeyGroup {
  title: string;
  /** `keys` lists alternatives or directions. A space joins keys that are pressed together. */
  entries: [keys: string[], action: string][];
}

const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
const ARROWS = ['←', '→', '↑', '↓'];

export const KEY_GROUPS: KeyGroup[] = [
  {
    title: 'Anywhere',
    entries: [
      [['?'], 'Show this sheet'],
      [['/'], 'Search the plan'],
      [['F6', 'Shift F6'], 'Next or previous panel, or notice'],
      [[`${MOD} Z`], 'Undo'],
      [[`${MOD} Shift Z`, `${MOD} Y`], 'Redo'],
      [[`${MOD} V`], 'Add the clipboard as a source'],
      [['Esc'], 'Close a dialog, a form or the player'],
      [['←', '→'], 'Change tab, step on the player’s slider, or move a panel’s edge'],
    ],
  },
  {
    title: 'On a card',
    entries: [
      [ARROWS, 'Go to the next card that way'],
      [['PgUp', 'PgDn'], 'Previous or next lane'],
      [['Home', 'End'], 'First or last card'],
      [['Enter'], 'Select it. Again, open or fold its stack'],
      [['Esc'], 'Clear the selection'],
      [['Alt ←', 'Alt →'], 'Move it one place. Shift does as Alt'],
      [['Space'], 'Pick it up'],
    ],
  },
  {
    title: 'Holding a card',
    entries: [
      [ARROWS, 'Move it'],
      [['Home', 'End'], 'To the start or end of its lane'],
      [['Space', 'Enter'], 'Drop it'],
      [['Esc'], 'Put it back'],
    ],
  },
  {
    title: 'On the grip of a rule',
    entries: [
      [['Space', 'Enter'], 'Pick it up, or drop it'],
      [['↑', '↓'], 'Move it'],
      [['Esc'], 'Put it back'],
    ],
  },
  {
    title: 'In the list, the search and the filter',
    entries: [
      [['↑', '↓'], 'Previous or next row'],
      [['PgUp', 'PgDn'], 'Ten rows at a time'],
      [['Home', 'End'], 'First or last row of the list'],
      [['Enter'], 'Choose the marked match or Cluster'],
      [['Esc'], 'Clear or close it'],
    ],
  },
];
