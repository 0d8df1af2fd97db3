import { isMapping, type Json, listAt, textAt, valueAt } from '../util/json';

/** An empty selector matches everything. */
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

export function keysOfSelector(selector: Json | undefined): string[] {
  const wanted = valueAt(selector, 'matchLabels');
  const others = listAt(selector, 'matchExpressions').map((expression) => textAt(expression, 'key'));
  return [...Object.keys(isMapping(wanted) ? wanted : {}), ...others];
}

const KEY = String.raw`(?:[a-z\d][a-z\d.-]*/)?[A-Za-z\d][\w.-]*`;
const VALUE = String.raw`[\w.-]*`;
const REQUIREMENT = new RegExp(
  String.raw`^\s*(?:(!?)\s*(${KEY})|(${KEY})(?:\s*(==?|!=)\s*(${VALUE})|\s+(in|notin)\s*\(((?:\s*${VALUE}\s*,)*\s*${VALUE})\s*\)))\s*$`,
);

/** As kubectl's `--selector` takes it, such as `env=prod,tier notin (a,b),!legacy`. Undefined if it is no selector. */
export function parseLabelSelector(text: string): Json | undefined {
  const matchExpressions: Json[] = [];
  for (const part of text.split(/,(?![^(]*\))/)) {
    const [match, not, bare, key = '', comparison, value = '', set, values = ''] = REQUIREMENT.exec(part) ?? [];
    if (!match) return undefined;
    matchExpressions.push(
      bare
        ? { key: bare, operator: not ? 'DoesNotExist' : 'Exists' }
        : {
            key,
            operator: comparison === '!=' || set === 'notin' ? 'NotIn' : 'In',
            values: set ? values.split(',').map((one) => one.trim()) : [value],
          },
    );
  }
  return { matchExpressions };
}
