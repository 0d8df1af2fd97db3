import type { KubeObject } from '../core/kube/object';

type Test = (object: KubeObject) => boolean;

/** The key may omit its prefix. An empty value matches any. */
function labelTest(term: string): Test {
  const key = term.slice(0, term.indexOf('='));
  const value = term.slice(key.length + 1);
  const suffix = `/${key}`;
  return ({ labels }) =>
    Object.keys(labels).some((own) => {
      const lower = own.toLowerCase();
      return (lower === key || lower.endsWith(suffix)) && (value === '' || labels[own]?.toLowerCase() === value);
    });
}

/** Only a word with a dot is matched against the API group, or `cluster` would match all of Cluster API. */
function wordTest(word: string): Test {
  const field = word.includes('.') ? 'groupKind' : 'kind';
  const has = (text: string): boolean => text.toLowerCase().includes(word);
  return (object) => has(object.name) || has(object[field]) || has(object.namespace);
}

/** Quotes are dropped, since text copied from a report or from JSON often has them. */
function termsOf(query: string): string[] {
  return query.toLowerCase().split(/[\s,"'`]+/);
}

/** The terms that are not labels, also split at slashes, as in `secret/prod-ca`. */
export function wordsOf(query: string): string[] {
  return termsOf(query).flatMap((term) => (term.includes('=') ? [] : term.split('/').filter(Boolean)));
}

/** Every term has to match, ignoring case. Undefined for an empty query. */
export function matcherOf(query: string): Test | undefined {
  const labels = termsOf(query).filter((term) => term.includes('='));
  const tests = [...wordsOf(query).map(wordTest), ...labels.map(labelTest)];
  return tests.length > 0 ? (object) => tests.every((test) => test(object)) : undefined;
}
