import type { Steps } from '../kube/fieldPath';
import type { KubeObject } from '../kube/object';
import { isNameLike } from '../kube/object';
import { withoutSecretValues } from '../kube/redact';
import type { Json } from '../util/json';
import { isMapping, textAt, valueAt } from '../util/json';
import { isIgnored } from './catalogue';
import { FOREIGN } from './guessedReferences';
import type { Inventory } from './inventory';

/** A string in a spec or an annotation that is the name of a loaded object. It may or may not be a reference. */
export interface Mention {
  steps: Steps;
  name: string;
  /** Taken from `namespace/name` in the string, or from a sibling key. */
  namespace: string;
  /** The namespace surely belongs to this name, and not to something else in the same mapping. */
  isPlaced: boolean;
  /** Taken from a sibling key, if there is one. */
  kind: string;
  /** The field's name, with its parent's where its own says little, as in `secretRef.name`. */
  words: string;
  /** The field is called `name`, and has a namespace or a kind beside it. */
  isInReferenceShape: boolean;
}

/** Keys that are not searched: labels repeat names by chance, and the others describe the workload cluster. */
const UNTELLING = new Set([
  ...FOREIGN,
  'labels',
  'tags',
  'additionalTags',
  'matchLabels',
  'matchExpressions',
  'openAPIV3Schema',
  'extraArgs',
  'kubeletExtraArgs',
]);
/** The bookkeeping of Kubernetes and of delivery tools. Their few real references are in the table. */
const TOOLS_ANNOTATION = /^[^/]*\b(kubernetes\.io|k8s\.io|helm\.sh|argoproj\.io|fluxcd\.io)\//;
const PLAIN_KEY = /^(name|names|value|ref|id)$/;

/** The keys beside a mention that `mentionsIn` reads. */
export function keysBeside(key: string | number | undefined): string[] {
  const stem = String(key).replace(/[nN]ame$/, '');
  return [...new Set(['namespace', 'kind', `${stem}Namespace`, `${stem}Kind`, ...(key === 'value' ? ['name'] : [])])];
}

function mentionAt(steps: Steps, text: string, parent: Json | undefined): Mention {
  const slash = text.indexOf('/');
  const [key = '', above = '', higher = ''] = steps.filter((step) => typeof step === 'string').reverse();
  const stem = key.replace(/[nN]ame$/, '');
  // A variable of a Cluster's topology is a name and a value.
  const label = key === 'value' ? textAt(parent, 'name') : '';
  const beside = (what: 'Namespace' | 'Kind'): string =>
    textAt(parent, stem + what) || (key === 'name' ? textAt(parent, what.toLowerCase()) : '');
  return {
    steps: [...steps],
    name: text.slice(slash + 1),
    namespace: slash > 0 ? text.slice(0, slash) : beside('Namespace') || textAt(parent, 'namespace'),
    isPlaced: slash > 0 || beside('Namespace') !== '',
    kind: beside('Kind'),
    words:
      label ||
      (PLAIN_KEY.test(key) ? `${PLAIN_KEY.test(above) ? higher : ''} ${above} ${key}` : key.replace(/^.*\//, '')),
    isInReferenceShape: key === 'name' && (beside('Namespace') !== '' || beside('Kind') !== ''),
  };
}

/** Finds the strings that name a loaded object, in one pass with one look-up for each string. */
export function mentionsIn(object: KubeObject, inventory: Inventory, isName: (text: string) => boolean): Mention[] {
  const knowledge = inventory.catalogue.of(object.groupKind);
  const mentions: Mention[] = [];
  const steps: (string | number)[] = [];
  // The reader limits the depth, so this recursion is bounded.
  const visit = (step: string | number, value: Json | undefined, parent: Json | undefined): void => {
    steps.push(step);
    if (typeof value === 'string') {
      const isMention = isNameLike(value) && isName(value.slice(value.indexOf('/') + 1));
      if (isMention && !isIgnored(object.body, steps, knowledge)) mentions.push(mentionAt(steps, value, parent));
    } else if (Array.isArray(value)) for (const [index, item] of value.entries()) visit(index, item, undefined);
    else if (isMapping(value))
      for (const key in value) if (!UNTELLING.has(key) && !TOOLS_ANNOTATION.test(key)) visit(key, value[key], value);
    steps.pop();
  };
  visit('spec', object.body.spec, undefined);
  steps.push('metadata');
  visit('annotations', valueAt(withoutSecretValues(object), 'metadata', 'annotations'), undefined);
  return mentions;
}
