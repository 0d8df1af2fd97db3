import type { KubeObject } from '../kube/object';
import { formatWeight, type KindOrder, liveRulesOf } from '../order/kindOrder';
import { describeSelector, keyOf } from '../order/selector';
import { groupBy } from '../util/collections';
import { plainText, say } from '../util/prose';
import { displaced } from './displaced';
import { type Plan, sequenceOf } from './plan';
import { stacksOf } from './stacks';

export interface ComparedRow {
  title: string;
  detail: string;
  /** The API group, where the row is a stack. */
  group?: string;
  /** The lane that starts at this row. */
  heading?: string;
}

/** Joins two rows, by index, that share objects or are the same rule. */
export interface RowLink {
  left: number;
  right: number;
  /** The link is among the fewest that have to move to turn one side into the other. */
  swapped: boolean;
}

export interface Comparison {
  left: ComparedRow[];
  right: ComparedRow[];
  connections: RowLink[];
  /** How many objects, or rules if two lists are compared, end up elsewhere. */
  displaced: number;
}

function connect(pairs: readonly (readonly [left: number, right: number])[]): RowLink[] {
  const connections = pairs.map(([left, right]) => ({ left, right, swapped: false }));
  const byLeft = connections.toSorted((a, b) => a.left - b.left || a.right - b.right);
  const byRight = connections.toSorted((a, b) => a.right - b.right || a.left - b.left);
  for (const connection of displaced(byLeft, byRight)) connection.swapped = true;
  return byLeft;
}

function stackRows(plan: Plan): { rows: ComparedRow[]; rowOf: Map<KubeObject, number> } {
  const rows: ComparedRow[] = [];
  const rowOf = new Map<KubeObject, number>();
  for (const [index, lane] of plan.lanes.entries()) {
    for (const { head, offset, count } of stacksOf(lane, plan.weightOf)) {
      for (const object of lane.slice(offset, offset + count)) if (!rowOf.has(object)) rowOf.set(object, rows.length);
      const heading = offset === 0 && plan.lanes.length > 1 ? plan.assignment.lanes[index]?.name : undefined;
      rows.push({
        title: head.kind,
        group: head.group,
        detail: count > 1 ? plainText(say`×${count}`) : head.name,
        heading,
      });
    }
  }
  return { rows, rowOf };
}

/** Two plans of the same objects, stack by stack. */
export function comparePlans(leftPlan: Plan, rightPlan: Plan): Comparison {
  const [left, right] = [stackRows(leftPlan), stackRows(rightPlan)];
  const pairs = new Map<string, [number, number]>();
  for (const [object, row] of left.rowOf) {
    const other = right.rowOf.get(object);
    if (other !== undefined) pairs.set(`${row}/${other}`, [row, other]);
  }
  return {
    left: left.rows,
    right: right.rows,
    connections: connect([...pairs.values()]),
    displaced: displaced(sequenceOf(leftPlan), sequenceOf(rightPlan)).size,
  };
}

function ruleRows(order: KindOrder): { key: string; row: ComparedRow }[] {
  const rules = liveRulesOf(order).map(({ selector, weight }) => {
    const { title, detail } = describeSelector(selector);
    // Velero's rules name their groups and the other tools' do not, but they mean the same kinds.
    const key = keyOf(selector.kind ? { ...selector, group: undefined } : selector);
    return { key, weight, row: { title, detail: detail || formatWeight(weight) } };
  });
  return [...rules, { key: '*', weight: 0, row: { title: 'Everything else', detail: '0' } }].sort(
    (a, b) => a.weight - b.weight,
  );
}

/** Two orders with no objects to try them on, rule by rule. */
export function compareLists(leftOrder: KindOrder, rightOrder: KindOrder): Comparison {
  const [left, right] = [ruleRows(leftOrder), ruleRows(rightOrder)];
  // Reversed, so that `pop` gives the first row that is still free.
  const free = groupBy([...right.keys()].reverse(), (at) => right[at]?.key);
  const pairs = left.flatMap(({ key }, row) => {
    const other = free.get(key)?.pop();
    return other === undefined ? [] : [[row, other] as const];
  });
  const connections = connect(pairs);
  return {
    left: left.map(({ row }) => row),
    right: right.map(({ row }) => row),
    connections,
    displaced: connections.filter(({ swapped }) => swapped).length,
  };
}
