import type { KubeObject } from '../kube/object';
import { type KindOrder, liveRulesOf } from './kindOrder';
import { Matcher } from './matching';
import { compareSpecificity } from './selector';

export interface RuleUsage {
  key: string;
  /** How many objects get their weight from this rule. */
  wins: number;
  /** How many objects match this rule, but fall under another. */
  losses: number;
  /** The keys of equally specific rules that match some of the same objects. The keys' text breaks that tie. */
  overlaps: string[];
}

export function ruleUsage(order: KindOrder, objects: readonly KubeObject[]): RuleUsage[] {
  const usages = new Map(
    liveRulesOf(order).map(({ key }): [string, RuleUsage] => [key, { key, wins: 0, losses: 0, overlaps: [] }]),
  );
  const tied = new Set<string>();
  const matcher = new Matcher(order);
  for (const object of objects) {
    const rules = matcher.rulesFor(object);
    const winner = rules[0];
    const won = winner && usages.get(winner.key);
    if (!winner || !won) continue;
    won.wins++;
    for (const loser of rules.slice(1)) {
      const lost = usages.get(loser.key);
      if (!lost) continue;
      lost.losses++;
      if (compareSpecificity(winner.selector, loser.selector) !== 0 || tied.has(winner.key + loser.key)) continue;
      tied.add(winner.key + loser.key);
      lost.overlaps.push(winner.key);
      won.overlaps.push(loser.key);
    }
  }
  return [...usages.values()];
}
