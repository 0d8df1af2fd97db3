import type { Document } from '../kube/identify';
import { identify } from '../kube/identify';
import { groupKindOf, type Manifest, type Problem, splitApiVersion } from '../kube/object';
import { ObjectTypes } from '../kube/objectTypes';
import { textAt } from '../util/json';
import { adviceOnText, isHelmFault, UNRENDERED } from './advice';
import { type Documents, readDocuments, readDocumentsWith } from './documents';
import { type Kustomization, kustomizationIn } from './kustomization';
import type { Meter } from './limits';
import type { Unrendered } from './needsRendering';
import { type Values, type Variable, variablesIn } from './placeholders';
import type { Pool } from './pool';
import { hasSigns } from './signs';
import { settingsIn, skipInFolder } from './skip';
import { isTemplate, readTemplate } from './template';
import { tidyings, withoutChatter } from './tidy';
import { settingsReason } from './toolSettings';

export interface InputFile {
  path: string;
  text: string;
  /** The file was found in a folder or an archive, and not named by the user, so it need not be a manifest. */
  inFolder: boolean;
}

export interface SkippedFile {
  file: string;
  reason: string;
}

/** The facts about a file that `Repository` needs, to judge it among its neighbours. */
export interface Source {
  file: string;
  isParsed: boolean;
  /** It has `{{`, which in a chart makes it a template. */
  hasActions: boolean;
  isChart?: boolean;
  kustomization?: Kustomization;
  /** For a skipped file: its kinds, and the problems to report if other files show that it was meant as a manifest. */
  ifMeant?: { problems: Problem[]; groupKinds: string[] };
}

export interface Reading {
  manifests: Manifest[];
  problems: Problem[];
  skipped: SkippedFile[];
  source?: Source;
  needsRendering?: Unrendered[];
  /** For a shared target: the namespaces that its sender's move renames, and their new names. */
  renamed?: [string, string][];
  /** Set for a file with placeholders, so that it can be read again with the user's values. */
  template?: { file: InputFile; variables: Variable[] };
}

/** Nobody pastes a longer text by hand, and tidying it would need several copies in memory. */
const MAX_COPIED_LENGTH = 32_000_000;

const PROSE_FILE = /(^|[/\\])(README|LICENSE|CHANGELOG|NOTES)[^/\\]*$/i;
const BACKUP_FILE = /(^|[/\\])[A-Z][A-Za-z\d]*_[a-z\d-]*_[^/\\]+\.yaml$/;
const VELERO_FILE = /(^|[/\\])resources[/\\]([^/\\]+[/\\]){1,2}(namespaces[/\\][^/\\]+|cluster)[/\\][^/\\]+\.json$/;
/** macOS writes a `._` file beside each file on a disk of another format. */
const FORK_FILE = /(^|[/\\])\._[^/\\]*$/;
const CHART_FILE = /(^|[/\\])(Chart|([^/\\]*[-_.])?values([-_.][^/\\]*)?)\.(ya?ml|json)$/;

/** This file is in a backup's folder until the last one is written. clusterctl cannot parse it, and so refuses. */
export const UNFINISHED = 'UNFINISHED_backup_do-not-restore.yaml';

const isBackupFile = (path: string): boolean => BACKUP_FILE.test(path) || VELERO_FILE.test(path);

/** From a folder, only the files that kubectl or Kustomize would read. */
export function isWorthReading(path: string, inFolder: boolean): boolean {
  return /\.(ya?ml|json)$/i.test(path) || /[/\\]Kustomization$/.test(path) || !(inFolder || PROSE_FILE.test(path));
}

export function unreadableFile(file: string, cause: string): Reading {
  return {
    manifests: [],
    problems: [{ file, line: 1, message: `Cannot be read: ${cause.replace(/\.$/, '')}.` }],
    skipped: [],
  };
}

export function skippedFile(file: string, reason: string): Reading {
  return { manifests: [], problems: [], skipped: [{ file, reason }] };
}

export const isTyped = ({ value }: Document): boolean =>
  textAt(value, 'apiVersion') !== '' && textAt(value, 'kind') !== '';

/** A `Kind.group` that matches this kind in any API group. */
export const inAnyGroup = (kind: string): string => groupKindOf('*', kind);

function groupKindIn({ value }: Document): string {
  const [apiVersion, kind] = [textAt(value, 'apiVersion'), textAt(value, 'kind')];
  return apiVersion ? groupKindOf(splitApiVersion(apiVersion).group, kind) : inAnyGroup(kind);
}

const mayBeCopied = ({ text }: InputFile): boolean => text.length < MAX_COPIED_LENGTH;
const textOf = (input: InputFile): string => (mayBeCopied(input) ? withoutChatter(input.text) : input.text);

type ReadText = Documents & { text: string };

/** The text as it is, or tidied where that leaves fewer parts unread and no fewer objects. */
function bestOf(first: ReadText, meter?: Meter): ReadText {
  const { text } = first;
  const typed = ({ documents }: Documents): number => documents.filter(isTyped).length;
  const unread = (read: Documents): number => read.faults.length + read.documents.length - typed(read);
  let best = first;
  for (const tidied of unread(best) > 0 ? tidyings(text) : []) {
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

function problemsOf({ faults }: Documents, text: string, file: string): Problem[] {
  const lines = faults.length > 0 && text.includes('{{') ? text.split('\n') : [];
  const unrendered = faults.find((fault) => isHelmFault(fault, lines));
  return faults.flatMap((fault) => {
    if (fault === unrendered) return [{ file, line: fault.line, message: UNRENDERED }];
    return isHelmFault(fault, lines) ? [] : [{ file, line: fault.line, message: `Cannot be parsed: ${fault.cause}.` }];
  });
}

export function addObject(
  { manifests, problems }: Reading,
  document: Document,
  file: string,
  types: ObjectTypes,
): void {
  const manifest = identify(document, file, types, manifests.length);
  if (typeof manifest === 'string') problems.push({ file, line: document.line, message: manifest });
  else manifests.push(manifest);
}

function objectsIn(read: Documents, text: string, file: string): Reading {
  const reading: Reading = { manifests: [], problems: problemsOf(read, text, file), skipped: [] };
  const types = new ObjectTypes();
  for (const document of read.documents) addObject(reading, document, file, types);
  reading.problems.sort((a, b) => a.line - b.line);
  return reading;
}

function readingOf({ path: file, inFolder }: InputFile, text: string, read: Documents): Reading {
  const source: Source = { file, isParsed: read.faults.length === 0, hasActions: text.includes('{{') };
  const refused = (message: string): Reading => ({
    manifests: [],
    problems: [{ file, line: 1, message }],
    skipped: [],
    source,
  });
  const hasTyped = read.documents.some(isTyped);
  const advice = hasTyped ? undefined : adviceOnText(text);
  if (advice) return refused(advice);
  const kustomization = source.isParsed ? kustomizationIn(read.documents, file) : undefined;
  if (kustomization) {
    const reason = 'A kustomization. Load the output of "kustomize build" instead.';
    return { ...skippedFile(file, reason), source: { ...source, kustomization } };
  }
  // The settings of a chart may have a `kind`. Metadata beside it gives away a manifest of the same name.
  const isChartFile =
    CHART_FILE.test(file) &&
    source.isParsed &&
    !hasTyped &&
    !read.documents.some(({ value }) => textAt(value, 'metadata', 'name'));
  if (isChartFile) {
    const reason = 'A chart\'s settings. Load the output of "helm template" instead.';
    return { ...skippedFile(file, reason), source: { ...source, isChart: /(^|[/\\])Chart\.yaml$/.test(file) } };
  }
  const settings = inFolder ? undefined : settingsIn(read);
  if (settings) return refused(settings);
  const reading = objectsIn(read, text, file);
  const skip = inFolder ? skipInFolder(file, text, read) : undefined;
  if (!skip || (isBackupFile(file) && !settingsIn(read))) return { ...reading, source };
  const { problems } = reading;
  const groupKinds = skip.isUnrendered
    ? []
    : read.documents
        .filter((one) => isTyped(one) || (hasSigns(one.value) && settingsReason(one.value)))
        .map(groupKindIn);
  return {
    ...skippedFile(file, skip.reason),
    source: { ...source, ...(problems.length > 0 && { ifMeant: { problems, groupKinds } }) },
    ...(skip.isUnrendered && { needsRendering: [{ builder: 'template', paths: [file] }] }),
  };
}

/** The reading of a file whose name alone decides it. */
export function readingByName(file: string, inFolder: boolean): Reading | undefined {
  if (!isWorthReading(file, inFolder)) return skippedFile(file, 'Not a .yaml, .yml or .json file.');
  if (!file.endsWith(UNFINISHED)) return undefined;
  const message = 'This backup was not finished, and lacks objects. Use another.';
  return { manifests: [], problems: [{ file, line: 1, message }], skipped: [] };
}

function unparsedReading(input: InputFile): Reading | undefined {
  const { path: file, inFolder } = input;
  const byName = readingByName(file, inFolder);
  if (byName) return byName;
  if (input.text.includes('\0')) {
    return inFolder && FORK_FILE.test(file)
      ? skippedFile(file, "Holds macOS's notes on another file.")
      : unreadableFile(
          file,
          'it is binary, or UTF-16 that does not start with a byte-order mark. Save manifests as UTF-8',
        );
  }
  // A full disk or a broken copy leaves this, and clusterctl would restore the rest without a word.
  if (isBackupFile(file) && !/\S/.test(input.text))
    return unreadableFile(file, 'it is empty, but has the name of an object in a backup');
  return undefined;
}

function parsedReading(input: InputFile, first: ReadText, values: Values, meter?: Meter): Reading {
  const { text, ...asWritten } = mayBeCopied(input) ? bestOf(first, meter) : first;
  if (!isTemplate(text, asWritten)) return readingOf(input, text, asWritten);
  const reading = readingOf(input, text, readTemplate(text, values));
  return reading.skipped.length > 0 ? reading : { ...reading, template: { file: input, variables: variablesIn(text) } };
}

/** Reads one file. Bad input gives problems, and every good document still loads. */
export function readFile(input: InputFile, values: Values = {}, meter?: Meter): Reading {
  const unparsed = unparsedReading(input);
  if (unparsed) return unparsed;
  const text = textOf(input);
  return parsedReading(input, { ...readDocuments(text, meter), text }, values, meter);
}

export async function readFileWith(pool: Pool, input: InputFile, meter: Meter): Promise<Reading> {
  const unparsed = unparsedReading(input);
  if (unparsed) return unparsed;
  const text = textOf(input);
  return parsedReading(input, { ...(await readDocumentsWith(pool, text, meter)), text }, {}, meter);
}
