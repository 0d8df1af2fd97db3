import type { Finding } from '../core/findings/finding';
import type { FindingGroup } from '../core/findings/groups';
import type { KubeObject } from '../core/kube/object';
import { groupBy } from '../core/util/collections';
import { plainText } from '../core/util/prose';
import type { ProblemText, ProblemTexts } from './types';

/** In a larger problem the sentences differ only in the names, so just one is shown. */
const MAX_TOLD_APART = 12;
const MAX_SENTENCES = 200;
const MAX_PROBLEMS = 300;
const MAX_OBJECTS = 5000;

const fullNameOf = ({ kind, namespace, name }: KubeObject): string => `${kind} ${namespace && `${namespace}/`}${name}`;

/** The problems as plain text for a picture, worst first, with each object's full name. */
export function problemTexts(groups: readonly FindingGroup[]): ProblemTexts {
  const problems: ProblemText[] = [];
  let [sentences, named, omitted] = [0, 0, 0];
  for (const group of groups) {
    const told = problems.length < MAX_PROBLEMS ? group.slice(0, MAX_OBJECTS - named) : [];
    named += told.length;
    omitted += group.length - told.length;
    if (told.length === 0) continue;
    const isToldApart = told.length <= MAX_TOLD_APART && sentences < MAX_SENTENCES;
    const keyOf = ({ code, message }: Finding): string => (isToldApart ? plainText(message) : code);
    const entries = Array.from(groupBy(told, keyOf).values(), (alike) => ({
      sentence: sentences++ < MAX_SENTENCES ? plainText(alike[0].message) : undefined,
      objects: [...new Set(alike.map(({ object }) => fullNameOf(object)))],
    }));
    // If one cause has two effects on the same objects, list those objects once.
    const joined = Array.from(groupBy(entries, ({ objects }) => objects.join()).values(), (same) => ({
      sentence: same.flatMap(({ sentence }) => sentence ?? []).join(' ') || undefined,
      objects: same[0].objects,
    }));
    problems.push({ severity: group[0].severity, title: plainText(group[0].title), entries: joined });
  }
  return { problems, omitted };
}
