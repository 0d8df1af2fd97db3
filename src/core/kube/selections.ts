import { append } from '../util/collections';
import { isMapping, type Json, textAt, valueAt } from '../util/json';
import { keysOfSelector, matchesLabelSelector } from './labelSelector';
import type { KubeObject } from './object';

const pairsIn = (namespace: string, labels: Json | undefined): string[] =>
  Object.entries(isMapping(labels) ? labels : {}).map(([key, value]) => `${namespace} ${key}=${textAt(value)}`);

/** Indexes objects by namespace and label, so that a selector is tested only on those with its rarest label. */
export class Selections {
  private readonly byPair = new Map<string, KubeObject[]>();
  private readonly labelsOf: (object: KubeObject) => Json | undefined;

  constructor(
    objects: readonly KubeObject[],
    namespaceOf: (object: KubeObject) => string,
    labelsOf: Selections['labelsOf'],
  ) {
    this.labelsOf = labelsOf;
    for (const object of objects) {
      const namespace = namespaceOf(object);
      for (const pair of [namespace, ...pairsIn(namespace, labelsOf(object))]) append(this.byPair, pair, object);
    }
  }

  /** To a Service or a controller, an empty selector matches nothing. */
  matching(namespace: string, selector: Json | undefined): KubeObject[] {
    if (keysOfSelector(selector).length === 0) return [];
    return [namespace, ...pairsIn(namespace, valueAt(selector, 'matchLabels'))]
      .map((pair) => this.byPair.get(pair) ?? [])
      .reduce((fewest, objects) => (objects.length < fewest.length ? objects : fewest))
      .filter((object) => matchesLabelSelector(selector, this.labelsOf(object)));
  }
}
