import type { KubeObject } from '../kube/object';
import { cached, compareText } from '../util/collections';
import { type KindOrder, liveRulesOf, type Rule } from './kindOrder';
import { compareSpecificity, labelsOf, TEXT_FIELDS } from './selector';

/** A selector is a path through a tree, with one step for each field and label. An object follows those it matches. */
interface Branch {
  /** The rule whose path ends here. The lowest rank wins. */
  end?: { rule: Rule; rank: number };
  /** By field or label, and then by its value. */
  byField: Map<(typeof TEXT_FIELDS)[number], Map<string, Branch>>;
  byLabel: Map<string, Map<string, Branch>>;
}

const newBranch = (): Branch => ({ byField: new Map(), byLabel: new Map() });

function stepInto<Key>(steps: Map<Key, Map<string, Branch>>, key: Key, value: string): Branch {
  const byValue = cached(steps, key, () => new Map<string, Branch>());
  return cached(byValue, value, newBranch);
}

/** Decides which rule an object falls under. Position in the lists plays no part, so moving a rule is predictable. */
export class Matcher {
  private readonly root = newBranch();

  constructor(order: KindOrder) {
    const rules = liveRulesOf(order).sort(
      (a, b) => compareSpecificity(a.selector, b.selector) || compareText(a.key, b.key),
    );
    for (const [rank, rule] of rules.entries()) {
      let branch = this.root;
      for (const field of TEXT_FIELDS) {
        const value = rule.selector[field];
        if (value !== undefined) branch = stepInto(branch.byField, field, value);
      }
      for (const [key, value] of labelsOf(rule.selector)) branch = stepInto(branch.byLabel, key, value);
      branch.end = { rule, rank };
    }
  }

  /** Every rule that matches, the winner first. */
  rulesFor(object: KubeObject): Rule[] {
    const ends = this.branchesFor(object).map(({ end }) => end);
    return ends
      .filter((end) => end !== undefined)
      .sort((a, b) => a.rank - b.rank)
      .map(({ rule }) => rule);
  }

  weightOf(object: KubeObject): number {
    let best: Branch['end'];
    for (const { end } of this.branchesFor(object)) if (end && (!best || end.rank < best.rank)) best = end;
    return best?.rule.weight ?? 0;
  }

  private branchesFor(object: KubeObject): Branch[] {
    const reached = [this.root];
    const follow = (next: Branch | undefined): unknown => next && reached.push(next);
    for (const { byField, byLabel } of reached) {
      for (const [field, byValue] of byField) follow(byValue.get(object[field]));
      if (byLabel.size > 0)
        for (const [key, value] of Object.entries(object.labels)) follow(byLabel.get(key)?.get(value));
    }
    return reached;
  }
}
