import { interner } from '../util/collections';
import { isMapping, type Json, listAt, type Mapping, textAt, valueAt } from '../util/json';
import { KNOWN_KINDS } from './knownKinds';
import { groupKindOf, idOf, type KubeObject, type OwnerReference, splitApiVersion } from './object';
import { NO_BREAK_SPACES } from './yaml';

/** One parsed value of a file, which may or may not be a manifest. */
export interface Document {
  value: Json;
  line: number;
  isJson: boolean;
  chartFile: string;
}

const NONE: Readonly<Record<string, string>> = Object.freeze({});

const KNOWN_SPELLINGS = new Map(Array.from(KNOWN_KINDS.keys(), (known) => [known.toLowerCase(), known]));

/** The manifest in a document, or the reason that it is not one. `index` is where it is likely to be among all objects. */
export function identify(
  { value: body, line, isJson, chartFile }: Document,
  file: string,
  intern = interner(),
  index = 0,
): KubeObject | string {
  if (!isMapping(body)) return 'This is not a Kubernetes object: expected a mapping with apiVersion and kind.';
  const fault = faultIn(body);
  if (fault) return fault;
  const { metadata } = body;
  const kind = intern(textAt(body, 'kind'));
  const { group, version } = splitApiVersion(textAt(body, 'apiVersion'));
  const groupKind = intern(groupKindOf(group, kind));
  const meant = KNOWN_KINDS.has(groupKind) ? undefined : KNOWN_SPELLINGS.get(groupKind.toLowerCase());
  if (meant) return `Kinds and groups are case-sensitive: ${groupKind} should be ${meant}.`;
  const namespace = intern(textAt(metadata, 'namespace'));
  const ownName = textAt(metadata, 'name');
  const name = ownName || textAt(metadata, 'generateName');
  const uid = scalarText(valueAt(metadata, 'uid'));
  return {
    index,
    id: idOf(groupKind, namespace, name),
    groupKind,
    group: intern(group),
    version: intern(version),
    kind,
    namespace,
    name,
    generated: !ownName,
    uid,
    labels: textMap(valueAt(metadata, 'labels')),
    annotations: textMap(valueAt(metadata, 'annotations')),
    ownerReferences: listAt(metadata, 'ownerReferences').map((owner) => ownerReferenceOf(owner, intern)),
    body,
    file,
    line,
    inBackup: isJson && uid !== '' && isNamedAsBackup(file, kind, name),
    chartFile,
  };
}

/** Any namespace will do in the name: people edit the namespace in a backup and leave the files as they are. */
function isNamedAsBackup(file: string, kind: string, name: string): boolean {
  if (!file.endsWith('.yaml')) return false;
  const fileName = file.slice(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
  return fileName.startsWith(`${kind}_`) && fileName.endsWith(`_${name}.yaml`);
}

/** The object after a change, from the same place, or the reason that it no longer is one. */
export function withBody(object: KubeObject, value: Json): KubeObject | string {
  const { file, line, index, chartFile, inBackup } = object;
  const manifest = identify({ value, line, isJson: false, chartFile }, file, interner(), index);
  return typeof manifest === 'string' ? manifest : { ...object, ...manifest, inBackup };
}

const TEXT_FIELDS = [
  ['apiVersion'],
  ['kind'],
  ['metadata', 'name'],
  ['metadata', 'generateName'],
  ['metadata', 'namespace'],
];

const FLAGS = new Map([
  ['KindOrder', '--order'],
  ['References', '--references'],
  ['MutatorPipeline', '--mutators'],
]);

/** For one of Move Order's own files, where it goes instead. */
export function ownFileAdvice(body: Mapping): string | undefined {
  if (!textAt(body, 'apiVersion').startsWith('moveorder/')) return undefined;
  const kind = textAt(body, 'kind');
  const flag = FLAGS.get(kind);
  const name = flag || kind === 'Workspace' ? kind : 'file';
  return `This is a ${name} of Move Order's, not a manifest. ${flag ? `Pass it with ${flag}, or open` : 'Open'} it by itself, in the app.`;
}

function faultIn(body: Mapping): string | undefined {
  // Lines indented with these parse, but as top-level keys.
  if (Object.keys(body).some((key) => key.includes('\xa0'))) return `Cannot be parsed: ${NO_BREAK_SPACES}.`;
  for (const path of TEXT_FIELDS) {
    const value = valueAt(body, ...path) ?? '';
    if (typeof value === 'string') continue;
    const type = typeof value === 'boolean' ? 'boolean' : 'number';
    const advice = typeof value === 'object' ? '' : `, but YAML reads it as a ${type}; put it in quotes`;
    return `${path.join('.')} must be text${advice}.`;
  }
  const kind = textAt(body, 'kind');
  const missing = ['apiVersion', 'kind'].filter((key) => !textAt(body, key));
  if (missing.length > 0) return `This is not a Kubernetes object: it has no ${missing.join(' and no ')}.`;
  if (!/^[A-Za-z][A-Za-z\d-]*$/.test(kind))
    return 'The kind must be one word of ASCII letters and digits, such as Deployment.';
  if (!/^([^/\s]+\/)?[^/\s]+$/.test(textAt(body, 'apiVersion'))) {
    return `The apiVersion of this ${kind} must be "version" or "group/version".`;
  }
  const own = ownFileAdvice(body);
  if (own) return own;
  const metadata = valueAt(body, 'metadata');
  if (!textAt(metadata, 'name') && !textAt(metadata, 'generateName')) return `This ${kind} has no metadata.name.`;
  for (const key of ['labels', 'annotations']) {
    if (!isMapping(valueAt(metadata, key) ?? {})) return `metadata.${key} of this ${kind} must be a mapping.`;
  }
  const owners = valueAt(metadata, 'ownerReferences') ?? [];
  if (!Array.isArray(owners) || !owners.every(isMapping)) {
    return `metadata.ownerReferences of this ${kind} must be a list of mappings.`;
  }
  return undefined;
}

function scalarText(value: Json | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

function textMap(value: Json | undefined): Readonly<Record<string, string>> {
  if (!isMapping(value)) return NONE;
  if (Object.values(value).every((entry) => typeof entry === 'string')) return value as Record<string, string>;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, scalarText(entry)]));
}

function ownerReferenceOf(reference: Json, intern: (text: string) => string): OwnerReference {
  const kind = textAt(reference, 'kind');
  return {
    groupKind: intern(groupKindOf(splitApiVersion(textAt(reference, 'apiVersion')).group, kind)),
    kind,
    name: scalarText(valueAt(reference, 'name')),
    uid: scalarText(valueAt(reference, 'uid')),
  };
}
