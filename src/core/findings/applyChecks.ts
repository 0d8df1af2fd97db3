import { declaredOrder } from './checks/declaredOrder';
import { deletedHook } from './checks/deletedHook';
import { dependsOnCycle, unusedHealthCheck } from './checks/dependsOn';
import { unrestoredStatus } from './checks/unrestoredStatus';
import { wrongOwner } from './checks/wrongOwner';
import type { Check } from './context';

/** What goes wrong when another tool applies or restores the objects, whatever their order. */
export const APPLY_CHECKS: readonly Check[] = [
  declaredOrder,
  dependsOnCycle,
  unusedHealthCheck,
  deletedHook,
  wrongOwner,
  unrestoredStatus,
];
