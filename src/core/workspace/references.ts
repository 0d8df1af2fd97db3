// Reads and writes users' References files.

import * as v from 'valibot';
import { parseFieldPath } from '../kube/fieldPath';
import { SECRET } from '../kube/kinds';
import { KNOWN_KINDS } from '../kube/knownKinds';
import { parseRulesYaml, writeYamlDocuments } from '../kube/yaml';
import type { Path } from '../kube/yamlLines';
import { lineOfPath } from '../kube/yamlLines';
import type { Invalid } from '../order/document';
import { isInvalid } from '../order/document';
import type { References } from '../providers/format';
import { NO_REFERENCES, REFERENCES } from '../providers/format';
import type { Json } from '../util/json';
import { textAt } from '../util/json';
import { countLineBreaks } from '../util/text';

export type ReadReferences = { files: References[]; fault?: undefined } | { fault: { line: number; message: string } };

/** A team's own kinds fit many times over. */
const MAX_REFERENCES_LENGTH = 1_000_000;

type Issue = v.BaseIssue<unknown>;

const pathOf = ({ path }: Issue): Path => path?.map(({ key }) => (typeof key === 'number' ? key : String(key))) ?? [];

const EXAMPLES: Readonly<Record<string, string>> = {
  references: '[{path: spec.loginSecret, to: Secret}]',
  clusterSecrets: '[{suffix: token}]',
  picksFrom: '[{to: Host.example.com}]',
  statusOnly: '[{path: status.id, outcome: A second server is made.}]',
};

/** Words a schema error. For a union, it reports the error of the form that the value has. */
function describe(issue: Issue, above: Path = []): Invalid {
  const path = [...above, ...pathOf(issue)];
  const inner = issue.issues?.find((one) => one.path !== undefined || one.kind === 'validation');
  if (inner) return describe(inner, path);
  const key = path.findLast((step) => typeof step === 'string');
  const isAboutKey = issue.type === 'strict_object' && issue.path?.at(-1)?.origin === 'key';
  const holder = path.slice(0, -1).findLast((step) => typeof step === 'string') ?? '';
  const example = (name = ''): string =>
    Object.hasOwn(EXAMPLES, name) ? `. For example: ${name}: ${EXAMPLES[name]}` : '';
  if (isAboutKey)
    return {
      path,
      message: `${issue.expected === 'never' ? `Unknown key "${key}"` : `The key "${key}" is missing`}${example(holder)}`,
    };
  if (issue.path?.at(-1)?.origin === 'key') return { path, message: `"${key}" is not valid here. ${issue.message}` };
  if (key === 'namespace' && path.includes('references'))
    return { path, message: 'Expected "controller". To name a namespace, use the key inNamespace' };
  const expected = issue.expected
    ?.replace(/\bObject\b/, 'a mapping')
    .replace(/\bArray\b/, 'a list')
    .replace(/\bstring\b/, 'text');
  const isOwnWording = !issue.message.startsWith('Invalid ');
  return {
    path,
    message: isOwnWording
      ? issue.message
      : `Expected ${typeof path.at(-1) === 'number' ? 'each entry of ' : ''}${key ?? 'the file'} to be ${expected?.replace(/^\(|\)$/g, '').replaceAll(' | ', ' or ')}${example(key)}`,
  };
}

const lacksGroup = (groupKind: string): boolean => !groupKind.includes('.') && !KNOWN_KINDS.has(groupKind);
const withoutGroup = (kind: string): string =>
  `The core group has no kind ${kind}. Write Kind.group, such as Widget.example.com`;

/** Rules that have the right form, and could still never work. */
function faultIn({ kinds, controller }: References): Invalid | undefined {
  for (const [groupKind, entry] of Object.entries(kinds)) {
    if (lacksGroup(groupKind)) return { path: ['kinds', groupKind], message: withoutGroup(groupKind) };
    for (const [index, { path, to = [], namespace }] of (entry?.references ?? []).entries()) {
      const at = ['kinds', groupKind, 'references', index];
      const stray = [to].flat().find(lacksGroup);
      if (stray) return { path: [...at, 'to'], message: withoutGroup(stray) };
      if (groupKind === SECRET && [path].flat().some((one) => parseFieldPath(one)[0] !== 'metadata'))
        return {
          path: [...at, 'path'],
          message: "A rule may read only a Secret's metadata, so that its data is never shown or shared",
        };
      if (namespace && !controller)
        return {
          path: [...at, 'namespace'],
          message: 'This needs the key "controller" at the top of the file, to say which namespace that is',
        };
    }
  }
  return undefined;
}

function fromDocument(value: Json): References | Invalid {
  if (textAt(value, 'kind') !== NO_REFERENCES.kind)
    return {
      path: ['kind'],
      message: `Expected "apiVersion: ${NO_REFERENCES.apiVersion}", "kind: References" and a mapping of kinds`,
    };
  const result = v.safeParse(REFERENCES, value, { abortEarly: true });
  return result.success ? (faultIn(result.output) ?? result.output) : describe(result.issues[0]);
}

function explained(cause: string): string {
  if (/duplicated? mapping key/.test(cause))
    return 'this key is there twice. Join the two, or part them with a line of ---';
  return /flow collection/.test(cause) ? `${cause}. Inside braces, a path with [] needs quotes` : cause;
}

/** One text may hold several documents. */
export function readReferences(text: string): ReadReferences {
  if (text.length > MAX_REFERENCES_LENGTH)
    return { fault: { line: 1, message: 'It is larger than 1 MB, the limit for References.' } };
  const files: References[] = [];
  let linesBefore = 0;
  for (const part of text.split(/^(?=---(?:\s|$))/m)) {
    const parsed = parseRulesYaml(part);
    if (parsed.fault)
      return {
        fault: {
          line: linesBefore + parsed.fault.line,
          message: `Cannot be parsed: ${explained(parsed.fault.cause)}.`,
        },
      };
    for (const value of parsed.values.filter((one) => one !== null)) {
      const file = fromDocument(value);
      if (isInvalid(file))
        return { fault: { line: linesBefore + lineOfPath(part, file.path), message: `${file.message}.` } };
      files.push(file);
    }
    linesBefore += countLineBreaks(part, 0, part.length);
  }
  return { files };
}

export const writeReferences = (files: readonly References[]): string =>
  writeYamlDocuments(JSON.parse(JSON.stringify(files)));
