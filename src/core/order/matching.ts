import type { KubeObject } from '../kube/object';
import { compareText, groupBy } from '../util/collections';
import { type KindOrder, liveRulesOf, type Rule } from './kindOrder';
import { compareSpecificity, matches } from './selector';

/** Decides which rule an object falls under. Position in the lists plays no part, so moving a rule is predictable. */
export class Matcher {
  private readonly byName: ReadonlyMap<string | undefined, Rule[]>;
  private readonly hasNames: boolean;
  private readonly byKind = new Map<string, Rule[]>();

  constructor(order: KindOrder) {
    const rules = liveRulesOf(order).sort(
      (a, b) => compareSpecificity(a.selector, b.selector) || compareText(a.key, b.key),
    );
    this.byName = groupBy(rules, ({ selector }) => selector.name);
    this.hasNames = rules.some(({ selector }) => selector.name !== undefined);
  }

  /** Every rule that matches, the winner first. */
  rulesFor(object: KubeObject): Rule[] {
    return this.candidatesFor(object).filter(({ selector }) => matches(selector, object));
  }

  weightOf(object: KubeObject): number {
    for (const { selector, weight } of this.candidatesFor(object)) if (matches(selector, object)) return weight;
    return 0;
  }

  private candidatesFor(object: KubeObject): readonly Rule[] {
    const { kind } = object;
    let general = this.byKind.get(kind);
    if (!general) {
      general = (this.byName.get(undefined) ?? []).filter(({ selector }) => (selector.kind ?? kind) === kind);
      this.byKind.set(kind, general);
    }
    const named = this.hasNames && this.byName.get(object.name);
    return named ? [...named, ...general] : general;
  }
}
