// The bindings of a kapp Config: pkg/kapp/config/conf.go and resource_matchers.go.

import type { Assumption } from '../../clusterctl/assumptions';
import type { Inventory } from '../../graph/inventory';
import { CONFIG_MAP, KAPP_CONFIG } from '../../kube/kinds';
import { hasLabel, type KubeObject } from '../../kube/object';
import { parseYaml } from '../../kube/yaml';
import { isMapping, type Json, listAt, textAt } from '../../util/json';
import { say } from '../../util/prose';
import { type Binding, type Bindings, isCustom, type ResourceMatcher } from './binding';
import { CONFIG_PRIORITY } from './defaults';

export const CONFIG_KEY = 'config.yml';

/** kapp applies such a ConfigMap, and also reads it as a Config. */
const holdsConfig = (object: KubeObject): boolean =>
  object.groupKind === CONFIG_MAP && hasLabel(object, 'kapp.k14s.io/config');

/** Go's JSON decoder ignores the case of keys. */
function fieldOf(value: Json | undefined, key: string): Json | undefined {
  const entries = isMapping(value) ? Object.entries(value) : [];
  return entries.find(([one]) => one.toLowerCase() === key.toLowerCase())?.[1] ?? undefined;
}

const textOf = (value: Json | undefined, key: string): string => textAt(fieldOf(value, key));
const listOf = (value: Json | undefined, key: string): Json[] => listAt(fieldOf(value, key));

function documentOf(object: KubeObject): Json | undefined {
  if (object.groupKind === KAPP_CONFIG) return object.body;
  const parsed = parseYaml(textAt(object.body, 'data', CONFIG_KEY));
  const document = parsed.fault ? undefined : parsed.values[0];
  return textAt(document, 'kind') === 'Config' ? document : undefined;
}

export const BINDINGS_KEY = /^change(Group|Rule)Bindings$/i;

/** Whether the Config has nothing but bindings. A comment, a ytt overlay or another key could hold a credential. */
export function holdsBindingsAlone(object: KubeObject): boolean {
  if (!holdsConfig(object)) return false;
  const [text, document] = [textAt(object.body, 'data', CONFIG_KEY), documentOf(object)];
  const isPlain = (key: string): boolean =>
    BINDINGS_KEY.test(key) || /^(apiVersion|kind|minimumRequiredVersion)$/.test(key);
  return isMapping(document) && Object.keys(document).every(isPlain) && !/#|\S\s*\n(---|\.\.\.)/.test(text);
}

function equalTo(
  fields: Json,
  keys: string[],
  of: (object: KubeObject, namespace: string) => string[],
): ResourceMatcher {
  const wanted = keys.map((key) => textOf(fields, key));
  return (object, namespace) => of(object, namespace).every((text, at) => text === wanted[at]);
}

export class Configs implements Bindings {
  readonly groups: Binding[] = [];
  readonly rules: Binding[] = [];
  /** The annotations that a matcher asks for. */
  readonly keys = new Set<string>();
  readonly assumptions: Assumption[] = [];

  /** kapp uses the first matcher in this order that an entry sets. */
  private readonly matchers: Readonly<Record<string, (fields: Json) => ResourceMatcher | undefined>> = {
    allMatcher: () => () => true,
    anyMatcher: (fields) => this.joined(listOf(fields, 'matchers'), 'some'),
    andMatcher: (fields) => this.joined(listOf(fields, 'matchers'), 'every'),
    notMatcher: (fields) => {
      const inner = this.matcherOf(fieldOf(fields, 'matcher'));
      return inner && ((object, namespace) => !inner(object, namespace));
    },
    kindNamespaceNameMatcher: (fields) =>
      equalTo(fields, ['kind', 'namespace', 'name'], ({ kind, name }, namespace) => [kind, namespace, name]),
    apiGroupKindMatcher: (fields) => equalTo(fields, ['apiGroup', 'kind'], ({ group, kind }) => [group, kind]),
    apiVersionKindMatcher: (fields) =>
      equalTo(fields, ['apiVersion', 'kind'], ({ body, kind }) => [textAt(body, 'apiVersion'), kind]),
    hasAnnotationMatcher: (fields) => {
      const keys = listOf(fields, 'keys').map(String);
      for (const key of keys) this.keys.add(key);
      return ({ annotations }) => keys.every((key) => Object.hasOwn(annotations, key));
    },
    hasNamespaceMatcher: (fields) => {
      const names = listOf(fields, 'names');
      return (_, namespace) => namespace !== '' && (names.length === 0 || names.includes(namespace));
    },
    customResourceMatcher: () => isCustom,
  };

  constructor(inventory: Inventory) {
    const holders = [...inventory.ofKind(KAPP_CONFIG), ...inventory.ofKind(CONFIG_MAP).filter(holdsConfig)];
    for (const origin of holders.sort((a, b) => a.index - b.index)) {
      const document = documentOf(origin);
      const groups = listOf(document, 'changeGroupBindings').map((one) =>
        this.bind(this.groups, [textOf(one, 'name')], one, origin),
      );
      const rules = listOf(document, 'changeRuleBindings').map((one) =>
        this.bind(this.rules, listOf(one, 'rules').map(String), one, origin),
      );
      if (!document)
        this.assumptions.push({ text: say`No kapp Config can be read from ${origin}, so this plan is without it.` });
      else if ([...groups, ...rules].includes(false))
        this.assumptions.push({
          text: say`A binding of ${origin} has a matcher that Move Order does not follow, so this plan is without that binding.`,
        });
    }
  }

  /** Returns false if the entry has a matcher that is not supported. */
  private bind(bindings: Binding[], texts: readonly string[], entry: Json, origin: KubeObject): boolean {
    const matches = this.joined(listOf(entry, 'resourceMatchers'), 'some');
    if (!matches) return false;
    const priority = fieldOf(entry, 'ignoreIfCyclical') === true ? CONFIG_PRIORITY + bindings.length : undefined;
    for (const text of texts) {
      const because = say`${origin} has the rule ${{ code: text }}`;
      const evidence = bindings === this.rules ? 'changeRuleBindings' : 'changeGroupBindings';
      bindings.push({ text, matches, origin, ground: { evidence, because, source: 'config', priority } });
    }
    return true;
  }

  private matcherOf(entry: Json | undefined): ResourceMatcher | undefined {
    for (const [key, read] of Object.entries(this.matchers)) {
      const fields = fieldOf(entry, key);
      if (fields !== undefined) return read(fields);
    }
    return undefined;
  }

  private joined(entries: readonly Json[], how: 'some' | 'every'): ResourceMatcher | undefined {
    const matchers = entries.flatMap((entry) => this.matcherOf(entry) ?? []);
    if (matchers.length < entries.length) return undefined;
    return (object, namespace) => matchers[how]((matches) => matches(object, namespace));
  }
}
