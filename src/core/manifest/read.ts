import { type Document, readDocuments } from './documents';
import { identify } from './identify';
import { textAt, valueAt } from './json';
import type { Manifest, Problem } from './object';
import { type Values, type Variable, variablesIn } from './placeholders';
import { isTemplate, readTemplate } from './template';

export interface InputFile {
  path: string;
  text: string;
  /** Came with its folder rather than by name, so it need not be a manifest. */
  inFolder: boolean;
}

export interface SkippedFile {
  file: string;
  reason: string;
}

export interface Reading {
  manifests: Manifest[];
  problems: Problem[];
  skipped: SkippedFile[];
  /** For a file with placeholders. It is kept, to be read again with the user's values. */
  template?: { file: InputFile; variables: Variable[] };
}

/** From a folder, only the files that kubectl would read. */
export function isWorthReading(path: string, inFolder: boolean): boolean {
  return !inFolder || /\.(ya?ml|json)$/i.test(path);
}

export function unreadableFile(file: string, cause: string): Reading {
  return {
    manifests: [],
    problems: [{ file, line: 1, message: `Cannot be read: ${cause.replace(/\.$/, '')}.` }],
    skipped: [],
  };
}

/** Reads one file. Bad input gives problems, and every good document still loads. */
export function readFile(input: InputFile, values: Values = {}): Reading {
  const { path: file, text, inFolder } = input;
  const reading: Reading = { manifests: [], problems: [], skipped: [] };
  const skip = (reason: string): Reading => ({ manifests: [], problems: [], skipped: [{ file, reason }] });
  if (!isWorthReading(file, inFolder)) return skip('Not a .yaml, .yml or .json file.');
  if (text.includes('\0')) return unreadableFile(file, 'it is binary, not YAML or JSON. Unpack an archive first');
  const asWritten = readDocuments(text);
  if (isTemplate(text, asWritten)) reading.template = { file: input, variables: variablesIn(text) };
  const { documents, faults } = reading.template ? readTemplate(text, values) : asWritten;
  if (faults.length === 0 && documents.length > 0) {
    if (documents.every(isKustomization)) return skip('A kustomization. Load the output of "kustomize build" instead.');
    if (inFolder && !documents.some(hasKind)) return skip('Holds no Kubernetes objects.');
  }
  for (const { line, cause } of faults) reading.problems.push({ file, line, message: `Cannot be parsed: ${cause}.` });
  for (const document of documents) {
    const manifest = identify(document, file);
    if (typeof manifest === 'string') reading.problems.push({ file, line: document.line, message: manifest });
    else reading.manifests.push(manifest);
  }
  reading.problems.sort((a, b) => a.line - b.line);
  return reading;
}

function isKustomization({ value }: Document): boolean {
  return textAt(value, 'apiVersion').startsWith('kustomize.config.k8s.io/');
}

function hasKind({ value }: Document): boolean {
  return valueAt(value, 'kind') !== undefined || valueAt(value, 'metadata', 'name') !== undefined;
}
