import type { Document } from '../kube/identify';
import { identify } from '../kube/identify';
import type { Manifest, Problem } from '../kube/object';
import { interner } from '../util/collections';
import { textAt, valueAt } from '../util/json';
import { adviceOnText, isHelmFault, UNRENDERED } from './advice';
import { type Documents, readDocuments } from './documents';
import type { Meter } from './limits';
import { type Values, type Variable, variablesIn } from './placeholders';
import { isTemplate, readTemplate } from './template';
import { tidyings, withoutChatter } from './tidy';

export interface InputFile {
  path: string;
  text: string;
  /** Came with its folder or archive rather than by name, so it need not be a manifest. */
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

/** Nobody copies more than this by hand, and tidying it would take several copies of it. */
const MAX_COPIED_LENGTH = 32_000_000;

const PROSE_FILE = /(^|[/\\])(README|LICENSE|CHANGELOG|NOTES)[^/\\]*$/i;
const BACKUP_FILE = /(^|[/\\])[A-Z][A-Za-z\d]*_[a-z\d-]*_[^/\\]+\.yaml$/;
const CHART_FILE = /(^|[/\\])(Chart|([^/\\]*[-_.])?values([-_.][^/\\]*)?)\.(ya?ml|json)$/;

/** From a folder, only the files that kubectl would read. */
export function isWorthReading(path: string, inFolder: boolean): boolean {
  return /\.(ya?ml|json)$/i.test(path) || !(inFolder || PROSE_FILE.test(path));
}

export function unreadableFile(file: string, cause: string): Reading {
  return {
    manifests: [],
    problems: [{ file, line: 1, message: `Cannot be read: ${cause.replace(/\.$/, '')}.` }],
    skipped: [],
  };
}

const isKustomization = ({ value }: Document): boolean =>
  textAt(value, 'apiVersion').startsWith('kustomize.config.k8s.io/');
const isTyped = ({ value }: Document): boolean => textAt(value, 'apiVersion') !== '' && textAt(value, 'kind') !== '';
const isObjectLike = ({ value }: Document): boolean =>
  valueAt(value, 'kind') !== undefined || valueAt(value, 'metadata', 'name') !== undefined;

/** The text as it is, or tidied where that leaves fewer parts unread and no fewer objects. */
function readBest(source: string, meter?: Meter): Documents & { text: string } {
  const isSmall = source.length < MAX_COPIED_LENGTH;
  const text = isSmall ? withoutChatter(source) : source;
  const typed = ({ documents }: Documents): number => documents.filter(isTyped).length;
  const unread = (read: Documents): number => read.faults.length + read.documents.length - typed(read);
  let best = { ...readDocuments(text, meter), text };
  for (const tidied of isSmall && unread(best) > 0 ? tidyings(text) : []) {
    const read = readDocuments(tidied, meter && { room: meter.room });
    // A template parses no better for being tidied, until its placeholders are dealt with.
    const isBetter =
      typed(read) > typed(best) ||
      (typed(read) > 0 && unread(read) < unread(best)) ||
      (text.includes('${') && tidied.includes('kind') && unread(read) <= unread(best));
    if (isBetter && typed(read) >= typed(best)) best = { ...read, text: tidied };
  }
  return best;
}

function reasonToSkip({ path, inFolder }: InputFile, { documents, faults }: Documents): string | undefined {
  if (CHART_FILE.test(path) && !documents.some(isTyped) && faults.length === 0)
    return 'A chart\'s settings. Load the output of "helm template" instead.';
  if (faults.length > 0 || documents.length === 0) return undefined;
  if (documents.every(isKustomization)) return 'A kustomization. Load the output of "kustomize build" instead.';
  return inFolder && !documents.some(isObjectLike) ? 'Holds no Kubernetes objects.' : undefined;
}

function problemsOf({ faults }: Documents, text: string, file: string): Problem[] {
  const lines = faults.length > 0 && text.includes('{{') ? text.split('\n') : [];
  const unrendered = faults.find((fault) => isHelmFault(fault, lines));
  return faults.flatMap((fault) => {
    if (fault === unrendered) return [{ file, line: fault.line, message: UNRENDERED }];
    return isHelmFault(fault, lines) ? [] : [{ file, line: fault.line, message: `Cannot be parsed: ${fault.cause}.` }];
  });
}

/** Reads one file. Bad input gives problems, and every good document still loads. */
export function readFile(input: InputFile, values: Values = {}, meter?: Meter): Reading {
  const { path: file, inFolder } = input;
  const skip = (reason: string): Reading => ({ manifests: [], problems: [], skipped: [{ file, reason }] });
  if (!isWorthReading(file, inFolder)) return skip('Not a .yaml, .yml or .json file.');
  if (input.text.includes('\0')) return unreadableFile(file, 'it is binary, not YAML, JSON, zip, tar or gzip');
  // A full disk or a broken copy leaves this, and clusterctl would restore the rest without a word.
  if (BACKUP_FILE.test(file) && !/\S/.test(input.text))
    return unreadableFile(file, 'it is empty, but has the name of an object in a backup');
  const { text, ...asWritten } = readBest(input.text, meter);
  const template = isTemplate(text, asWritten) ? { file: input, variables: variablesIn(text) } : undefined;
  const read = template ? readTemplate(text, values) : asWritten;
  const advice = read.documents.some(isTyped) ? undefined : adviceOnText(text);
  if (advice) return { manifests: [], problems: [{ file, line: 1, message: advice }], skipped: [] };
  const reason = reasonToSkip(input, read);
  if (reason) return skip(reason);

  const reading: Reading = {
    manifests: [],
    problems: problemsOf(read, text, file),
    skipped: [],
    ...(template && { template }),
  };
  const intern = interner();
  for (const document of read.documents) {
    const manifest = identify(document, file, intern);
    if (typeof manifest === 'string') reading.problems.push({ file, line: document.line, message: manifest });
    else reading.manifests.push(manifest);
  }
  reading.problems.sort((a, b) => a.line - b.line);
  return reading;
}
