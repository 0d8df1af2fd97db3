import type { MoveStep } from '../../core';

/** For the actions whose names mean nothing to the person at the terminal. */
const VERBS: Partial<Record<MoveStep['action'], string>> = {
  'create-namespace': 'create',
  finish: 'restore the field managers of',
  commit: 'mark for deletion',
  wake: 'unpause',
  release: 'take moved owners off',
  link: 'add owners to',
  unmark: "take the move's mark off",
  remove: 'delete the copy',
};

export const describeStep = ({ action, id }: MoveStep): string => `${VERBS[action] ?? action} ${id}`;
