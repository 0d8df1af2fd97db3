export interface Variable {
  name: string;
  /** The first default that the template gives it. */
  fallback: string | undefined;
}

export type Values = Readonly<Record<string, string>>;

interface Placeholder extends Variable {
  start: number;
  end: number;
}

/** The outermost `${…}` of a text. One that is not a plain variable or a default, such as `${#A}`, has no name. */
function placeholdersIn(text: string): Placeholder[] {
  const found: Placeholder[] = [];
  // `$$` is an escaped dollar, and defaults nest one level: ${VNET:=${CLUSTER_NAME}-vnet}.
  for (const { 0: whole, 1: inner, index: start } of text.matchAll(/\$\$|\$\{((?:[^{}\n]|\{[^{}\n]*\})*)\}/g)) {
    if (inner === undefined) continue;
    const [, name = '', fallback] = /^\s*([A-Za-z_]\w*)(?:\s*|(?::[-=]|=)(.*))$/.exec(inner) ?? [];
    found.push({ name, fallback, start, end: start + whole.length });
  }
  return found;
}

export function variablesIn(text: string): Variable[] {
  const variables = new Map<string, Variable>();
  const placeholders = placeholdersIn(text);
  for (const { name, fallback } of placeholders) {
    if (name && variables.get(name)?.fallback === undefined) variables.set(name, { name, fallback });
    placeholders.push(...placeholdersIn(fallback ?? ''));
  }
  return [...variables.values()];
}

function startsLine(text: string, start: number): boolean {
  let at = start;
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at--;
  return at === 0 || text[at - 1] === '\n';
}

export interface Filled {
  text: string;
  /** Puts the placeholders that had no value back into a parsed string. */
  restore(parsed: string): string;
}

/**
 * Puts in values, and defaults if asked. Any other placeholder becomes a plain word, which YAML accepts wherever it
 * stands. One that is alone on its line may stand for a block of YAML, so it becomes a comment. Lines stay as they are.
 */
export function fill(template: string, values: Values, usesDefaults: boolean): Filled {
  let word = 'placeholder';
  while (template.includes(word)) word += 'x';
  // A name with a default in one place and none in another is still one name.
  const names = new Map(
    variablesIn(usesDefaults ? template : '')
      .filter(({ fallback = '' }) => /^[\w.-]+$/.test(fallback))
      .map(({ name, fallback }) => [name, fallback]),
  );
  const originals: string[] = [];
  const replaced = (text: string, isWhole: boolean): string => {
    let result = '';
    let done = 0;
    for (const { name, fallback, start, end } of placeholdersIn(text)) {
      const value =
        (Object.hasOwn(values, name) && values[name]) ||
        (usesDefaults && fallback !== undefined ? replaced(fallback, false) : names.get(name));
      const isAlone = isWhole && startsLine(text, start) && /^[ \t]*(\n|$)/.test(text.slice(end, end + 80));
      const original = name && usesDefaults ? `\${${name}}` : text.slice(start, end);
      result +=
        text.slice(done, start) + (value ?? `${isAlone ? `#${word}alone` : word}${originals.push(original) - 1}x`);
      done = end;
    }
    return result + text.slice(done);
  };
  const masks = new RegExp(`(?:#${word}alone|${word})(\\d+)x`, 'g');
  return {
    text: replaced(template, true),
    restore: (parsed) => parsed.replace(masks, (mask, at) => originals[Number(at)] ?? mask),
  };
}
