// The part of CEL that webhooks use to leave requests out. Whatever it cannot read or know is undefined.

import { isMapping, type Json, sameData, valueAt } from '../../util/json';

type Value = Json | undefined;

/** What is known of a request, by dotted path. A mapping here is complete, so a key that it lacks is absent. */
export type Facts = ReadonlyMap<string, Json>;

/** A path that may still lead to a fact, or a value. */
interface Term {
  value: Value;
  path?: string;
  isAbsent?: boolean;
}

const TOKEN = /'[^'\\]*'|"[^"\\]*"|\w+|&&|\|\||[=!]=|\S/g;

const METHODS: ReadonlyMap<string, (text: string, part: string) => boolean> = new Map([
  ['startsWith', (text: string, part: string) => text.startsWith(part)],
  ['endsWith', (text: string, part: string) => text.endsWith(part)],
  ['contains', (text: string, part: string) => text.includes(part)],
]);

/** In CEL one operand that decides makes the other's value needless. */
function joined(decisive: boolean, values: readonly Value[]): boolean | undefined {
  if (values.includes(decisive)) return decisive;
  return values.every((value) => value === !decisive) ? !decisive : undefined;
}

class Evaluation {
  private readonly tokens: string[];
  private readonly facts: Facts;
  private at = 0;
  private isUnread = false;

  constructor(expression: string, facts: Facts) {
    this.tokens = expression.match(TOKEN) ?? [];
    this.facts = facts;
  }

  result(): Value {
    const { value } = this.either();
    return this.isUnread || this.at < this.tokens.length ? undefined : value;
  }

  private takes(token: string): boolean {
    const isNext = this.tokens[this.at] === token;
    if (isNext) this.at++;
    return isNext;
  }

  private listUntil(closer: string): Term[] {
    const terms: Term[] = [];
    while (!this.isUnread && !this.takes(closer)) {
      terms.push(this.either());
      if (!this.takes(',') && this.tokens[this.at] !== closer) this.isUnread = true;
    }
    return terms;
  }

  private chain(operator: '||' | '&&', next: () => Term): Term {
    const first = next();
    const values = [first.value];
    while (this.takes(operator)) values.push(next().value);
    return values.length > 1 ? { value: joined(operator === '||', values) } : first;
  }

  private either(): Term {
    return this.chain('||', () => this.chain('&&', () => this.comparison()));
  }

  private comparison(): Term {
    const left = this.negation();
    const operator = ['==', '!=', 'in'].find((one) => this.takes(one));
    if (!operator) return left;
    const [a, b] = [left.value, this.negation().value];
    if (a === undefined || b === undefined) return { value: undefined };
    if (operator !== 'in') return { value: sameData(a, b) === (operator === '==') };
    return { value: Array.isArray(b) ? b.includes(a) : valueAt(b, String(a)) !== undefined };
  }

  private negation(): Term {
    if (!this.takes('!')) return this.member();
    const { value } = this.negation();
    return { value: typeof value === 'boolean' ? !value : undefined };
  }

  private member(): Term {
    let term = this.primary();
    for (;;) {
      if (this.takes('[')) term = this.field(term, this.listUntil(']')[0]?.value);
      else if (this.takes('.')) {
        const name = this.tokens[this.at++] ?? '';
        term = this.takes('(') ? this.call(term, name) : this.field(term, name);
      } else return term;
    }
  }

  private call({ value }: Term, name: string): Term {
    const part = this.listUntil(')')[0]?.value;
    return {
      value: typeof value === 'string' && typeof part === 'string' ? METHODS.get(name)?.(value, part) : undefined,
    };
  }

  private field({ value, path }: Term, key: Value): Term {
    if (typeof key !== 'string') return { value: undefined };
    if (isMapping(value)) return { value: valueAt(value, key), isAbsent: valueAt(value, key) === undefined };
    return path ? { value: this.facts.get(`${path}.${key}`), path: `${path}.${key}` } : { value: undefined };
  }

  private primary(): Term {
    if (this.takes('(')) return this.listUntil(')')[0] ?? { value: undefined };
    if (this.takes('[')) {
      const items = this.listUntil(']').map(({ value }) => value);
      return { value: items.every((item) => item !== undefined) ? items : undefined };
    }
    const token = this.tokens[this.at++] ?? '';
    if (/^(['"]).*\1$/.test(token)) return { value: token.slice(1, -1) };
    if (token === 'true' || token === 'false') return { value: token === 'true' };
    if (!/^\w/.test(token)) this.isUnread = true;
    if (this.isUnread || !this.takes('(')) return { value: undefined, path: token };
    const [{ value, isAbsent } = { value: undefined }] = this.listUntil(')');
    return { value: token === 'has' && (isAbsent || value !== undefined) ? !isAbsent : undefined };
  }
}

/** Whether all the conditions hold. Undefined if that rests on one which cannot be worked out. */
export const allHold = (expressions: readonly string[], facts: Facts): boolean | undefined =>
  joined(
    false,
    expressions.map((expression) => new Evaluation(expression, facts).result()),
  );
