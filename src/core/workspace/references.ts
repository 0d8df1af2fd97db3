// Reads and writes users' References files.

import * as v from 'valibot';
import { parseFieldPath } from '../kube/fieldPath';
import { SECRET } from '../kube/kinds';
import { parseOwnYaml, writeYamlDocuments } from '../kube/yaml';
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

/** Of a value that may take two forms, the complaint of the form that it has. */
function describe(issue: Issue, above: Path = []): Invalid {
  const path = [...above, ...pathOf(issue)];
  const inner = issue.issues?.find((one) => one.path !== undefined || one.kind === 'validation');
  if (inner) return describe(inner, path);
  const key = path.findLast((step) => typeof step === 'string');
  const isAboutKey = issue.type === 'strict_object' && issue.path?.at(-1)?.origin === 'key';
  if (isAboutKey)
    return { path, message: issue.expected === 'never' ? `Unknown key "${key}"` : `The key "${key}" is missing` };
  const expected = issue.expected
    ?.replace(/\bObject\b/, 'a mapping')
    .replace(/\bArray\b/, 'a list')
    .replace(/\bstring\b/, 'text');
  const isOwnWording = !issue.message.startsWith('Invalid ');
  return {
    path,
    message: isOwnWording
      ? issue.message
      : `Expected ${key ?? 'the file'} to be ${expected?.replace(/^\(|\)$/g, '').replaceAll(' | ', ' or ')}`,
  };
}

/** Rules that have the right form, and could still never work. */
function faultIn({ kinds, controller }: References): Invalid | undefined {
  for (const [groupKind, entry] of Object.entries(kinds)) {
    for (const [index, { path, namespace }] of (entry?.references ?? []).entries()) {
      const at = ['kinds', groupKind, 'references', index];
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

/** One text may hold several documents. */
export function readReferences(text: string): ReadReferences {
  if (text.length > MAX_REFERENCES_LENGTH)
    return { fault: { line: 1, message: 'It is larger than 1 MB, the limit for References.' } };
  const files: References[] = [];
  let linesBefore = 0;
  for (const part of text.split(/^(?=---(?:\s|$))/m)) {
    const parsed = parseOwnYaml(part);
    if (parsed.fault)
      return { fault: { line: linesBefore + parsed.fault.line, message: `Cannot be parsed: ${parsed.fault.cause}.` } };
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
