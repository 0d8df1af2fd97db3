import { declaredOrder } from '../checks/declaredOrder';
import { duplicate } from '../checks/duplicate';
import type { Check } from '../context';
import { takenData } from './data';
import { strandedHook } from './strandedHooks';
import { abandonedGate } from './webhooks';

/** What goes wrong when a tool deletes the objects, whatever their order. */
export const DELETION_CHECKS: readonly Check[] = [declaredOrder, duplicate, abandonedGate, strandedHook, takenData];
