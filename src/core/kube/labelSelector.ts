import { isMapping, type Json, listAt, textAt, valueAt } from '../util/json';

/** Whether labels satisfy a Kubernetes label selector. An empty selector matches everything. */
export function matchesLabelSelector(selector: Json | undefined, labels: Json | undefined): boolean {
  const wanted = valueAt(selector, 'matchLabels');
  return (
    Object.entries(isMapping(wanted) ? wanted : {}).every(([key, value]) => valueAt(labels, key) === value) &&
    listAt(selector, 'matchExpressions').every((expression) => {
      const value = valueAt(labels, textAt(expression, 'key'));
      const isListed = value !== undefined && listAt(expression, 'values').includes(value);
      const operator = textAt(expression, 'operator');
      if (operator === 'Exists' || operator === 'DoesNotExist')
        return (value !== undefined) === (operator === 'Exists');
      return isListed === (operator === 'In');
    })
  );
}

/** The labels that a selector asks about. */
export function keysOfSelector(selector: Json | undefined): string[] {
  const wanted = valueAt(selector, 'matchLabels');
  const others = listAt(selector, 'matchExpressions').map((expression) => textAt(expression, 'key'));
  return [...Object.keys(isMapping(wanted) ? wanted : {}), ...others];
}
