import { managersIn } from '../core/gitops/managers';
import type { Assignment } from '../core/lanes/assignment';
import type { EdgeView } from './types';

const LINK_TYPES = ['ownerReference', 'soft', 'predicted', 'reference', 'need'] as const;

export const isReference = (type: EdgeView['type']): boolean => type === 'reference' || type === 'need';

/** Three numbers for each link: the indexes of the needed object, of the object that needs it, and of the type. */
const tables = new WeakMap<Assignment, Int32Array>();

function tableOf(assignment: Assignment): Int32Array {
  const { graph, move } = assignment;
  const numbers: number[] = [];
  for (const object of graph.inventory.objects) {
    for (const { to, type } of assignment.linksOf(object))
      numbers.push(to.index, object.index, LINK_TYPES.indexOf(type === 'reference' ? 'need' : type));
    // Move lanes follow owners alone, but what an object refers to still has to arrive.
    for (const { to } of move ? graph.referencesOf(object) : []) {
      if (to) numbers.push(to.index, object.index, LINK_TYPES.indexOf('reference'));
    }
  }
  for (const [manager, applied] of move ? managersIn(graph.inventory).byManager() : [])
    for (const { index } of applied) numbers.push(manager.index, index, LINK_TYPES.indexOf('reference'));
  return Int32Array.from(numbers);
}

/**
 * Visits every link by the objects' indexes, from the object that should come first. The links are cached, since the
 * rules do not change them.
 */
export function forEachLink(
  assignment: Assignment,
  visit: (from: number, to: number, type: EdgeView['type']) => void,
): void {
  const table = tables.get(assignment) ?? tableOf(assignment);
  tables.set(assignment, table);
  const [first, second] = assignment.deletes ? [1, 0] : [0, 1];
  for (let at = 0; at < table.length; at += 3) {
    visit(table[at + first] ?? 0, table[at + second] ?? 0, LINK_TYPES[table[at + 2] ?? 0] ?? 'reference');
  }
}
