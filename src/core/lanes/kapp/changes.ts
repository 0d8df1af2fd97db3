// `Groups`, `ApplicableRules` and `MatchesRule` in pkg/kapp/diffgraph/change.go.

import type { Graph } from '../../graph/graph';
import { isNameLike, type KubeObject } from '../../kube/object';
import { append, cached } from '../../util/collections';
import { type Prose, say } from '../../util/prose';
import type { AnnotationFault, Wait } from '../waiting/wait';
import { CHANGE_GROUP, CHANGE_RULE, isKeyOf } from './annotations';
import type { Binding, Bindings } from './binding';
import { DEFAULTS, isDefaultGroup } from './defaults';
import { type ChangeRule, filledIn, isGroupName, ruleIn } from './syntax';

export const kappRefusal = (deletes: boolean): Prose =>
  deletes ? say`kapp delete stops before it deletes anything.` : say`kapp deploy stops before it changes anything.`;

const PLACEHOLDERS = say`A placeholder is one of ${{ code: '{api-group}, {kind}, {name}, {namespace}, {crd-group}, {crd-kind}' }}, and has to have a value.`;
const FORMS = {
  group: say`Name a group as you would the key of a label, such as ${{ code: 'example.com/database' }}.`,
  rule: say`Write four words with single spaces: ${{ code: 'upsert|delete before|after upserting|deleting GROUP' }}. A further rule needs an annotation of its own, with a dotted suffix.`,
};

function annotated(object: KubeObject, stem: string): Binding[] {
  return Object.keys(object.annotations)
    .filter((key) => isKeyOf(key, stem))
    .sort()
    .map((key) => {
      const text = object.annotations[key] ?? '';
      const because = say`${object} has ${{ code: `${key}: ${text}` }}`;
      return { text, matches: () => true, ground: { evidence: key, because, source: 'annotation' } };
    });
}

/** The waits of a deploy or of a delete. `isChange` is false for an object that kapp leaves out of its graph. */
export class KappChanges {
  readonly waits: Wait[] = [];
  readonly faults: AnnotationFault[] = [];
  private readonly members = new Map<string, KubeObject[]>();
  /** Every group name in use, even if none of its members is a change. */
  private readonly named = new Set<string>();
  private readonly parsed = new Map<string, ChangeRule | null>();
  private readonly faulty = new Set<Binding>();

  constructor(
    objects: readonly KubeObject[],
    isChange: (object: KubeObject) => boolean,
    configs: Bindings,
    private readonly graph: Graph,
    private readonly deletes: boolean,
  ) {
    const [groups, rules] = [DEFAULTS.groups.concat(configs.groups), DEFAULTS.rules.concat(configs.rules)];
    for (const object of objects) {
      for (const [binding, name] of this.textsOf(object, groups, CHANGE_GROUP)) {
        if (!this.named.has(name) && !isGroupName(name)) this.refuse(object, binding, name, 'group');
        else this.join(name, isChange(object) ? object : undefined);
      }
    }
    for (const object of objects) {
      for (const [binding, text] of this.textsOf(object, rules, CHANGE_RULE)) {
        const rule = cached(this.parsed, text, () => ruleIn(text) ?? null);
        if (!rule) this.refuse(object, binding, text, 'rule');
        // Rules that mix upserts and deletes are skipped, since what a deploy deletes is not in the input.
        else if (rule.deletes === deletes && rule.groupDeletes === deletes && isChange(object))
          this.follow(object, binding, rule);
      }
    }
  }

  private textsOf(object: KubeObject, bindings: readonly Binding[], stem: string): [Binding, string][] {
    const { graph } = this;
    const namespace = graph.inventory.isClusterScoped(object) ? '' : graph.namespaceOf(object) || 'default';
    return annotated(object, stem)
      .concat(bindings.filter(({ matches }) => matches(object, namespace)))
      .map((binding) => [binding, filledIn(binding.text, object, namespace)]);
  }

  private join(name: string, change: KubeObject | undefined): void {
    this.named.add(name);
    if (change && this.members.get(name)?.at(-1) !== change) append(this.members, name, change);
  }

  private follow(object: KubeObject, binding: Binding, { order, group }: ChangeRule): void {
    const { ground, origin, text } = binding;
    const others = this.members.get(group);
    if (others) this.waits.push({ object, order, others, ground });
    if (ground.source === 'tool' || this.named.has(group) || isDefaultGroup(group)) return;
    // A Config's rule with a placeholder is not expected to find a group for every object.
    if (origin && text.includes('{')) return;
    const meant = this.deletes ? say` kapp delete reads no Config, so groups from there do not count.` : [];
    this.report(object, binding, {
      cause: `empty group ${group}`,
      isIgnored: true,
      missingId: `change-group//${group}`,
      title: say`No object is in the change group ${{ code: group }}`,
      message: say`kapp ignores a rule without a word, and orders nothing by it: ${ground.because}, but no object is in that group.${meant}`,
      advice: say`Correct the name, or annotate what is meant with ${{ code: `${CHANGE_GROUP}: ${group}` }}. A rule does not reach into another app.`,
    });
  }

  private refuse(object: KubeObject, binding: Binding, text: string, what: keyof typeof FORMS): void {
    const { ground, origin = object } = binding;
    if (ground.source === 'tool') return;
    const shown = isNameLike(text) ? say`${{ code: text || '""' }}` : say`several lines, or a very long one`;
    this.report(object, binding, {
      cause: `malformed ${what}`,
      title: say`kapp cannot read a change ${what}`,
      message: say`${kappRefusal(this.deletes)} The ${{ code: ground.evidence }} of ${origin} gives ${shown}, which is no valid ${what}.`,
      advice: text.includes('{') ? PLACEHOLDERS : FORMS[what],
    });
  }

  /** A Config's fault is reported once, on the Config. */
  private report(object: KubeObject, binding: Binding, fault: Omit<AnnotationFault, 'object'>): void {
    if (!this.faulty.has(binding)) this.faults.push({ ...fault, object: binding.origin ?? object });
    this.faulty.add(binding);
  }
}
