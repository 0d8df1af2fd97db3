import { isMapping, type Json, listAt, type Mapping, textAt } from '../util/json';
import { KAPP_CONFIG } from './kinds';
import { idOf, type KubeObject, type OwnerReference } from './object';
import { type ObjectType, ObjectTypes } from './objectTypes';
import { NO_BREAK_SPACES } from './yaml';

/** One parsed value of a file, which may or may not be a manifest. */
export interface Document {
  value: Json;
  line: number;
  isJson: boolean;
  chartFile: string;
}

const NONE: Readonly<Record<string, string>> = Object.freeze({});

/** The manifest in a document, or the reason that it is not one. `index` is its place in its file. */
export function identify(
  { value: body, line, isJson, chartFile }: Document,
  file: string,
  types = new ObjectTypes(),
  index = 0,
): KubeObject | string {
  if (!isMapping(body)) return 'This is not a Kubernetes object: expected a mapping with apiVersion and kind.';
  const metadata = isMapping(body.metadata) ? body.metadata : {};
  const type = types.of(textAt(body.apiVersion), textAt(body.kind));
  const fault = faultInText(body, metadata) ?? type.fault ?? faultInMetadata(metadata, type);
  if (fault) return fault;
  const { groupKind, group, version, kind, meant } = type;
  if (meant) return `Kinds and groups are case-sensitive: ${groupKind} should be ${meant}.`;
  const namespace = textAt(metadata.namespace);
  const name = textAt(metadata.name) || textAt(metadata.generateName) || 'kapp';
  const uid = scalarText(metadata.uid);
  return {
    index,
    id: idOf(groupKind, namespace, name),
    groupKind,
    group,
    version,
    kind,
    namespace,
    name,
    generated: !metadata.name,
    uid,
    labels: textMap(metadata.labels),
    annotations: textMap(metadata.annotations),
    ownerReferences: listAt(metadata.ownerReferences).map((owner) => ownerReferenceOf(owner, types)),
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

/** The object with a new body but the same file and index, or the reason that the body is no manifest. */
export function withBody(object: KubeObject, value: Json): KubeObject | string {
  const { file, line, index, chartFile, inBackup } = object;
  const manifest = identify({ value, line, isJson: false, chartFile }, file, new ObjectTypes(), index);
  return typeof manifest === 'string' ? manifest : { ...object, ...manifest, inBackup };
}

function notText(path: string, value: Json | undefined): string | undefined {
  if (typeof (value ?? '') === 'string') return undefined;
  const type = typeof value === 'boolean' ? 'boolean' : 'number';
  const advice = typeof value === 'object' ? '' : `, but YAML reads it as a ${type}; put it in quotes`;
  return `${path} must be text${advice}.`;
}

function faultInText(body: Mapping, metadata: Mapping): string | undefined {
  // Lines indented with no-break spaces parse, but as top-level keys.
  for (const key in body) if (key.includes('\xa0')) return `Cannot be parsed: ${NO_BREAK_SPACES}.`;
  return (
    notText('apiVersion', body.apiVersion) ??
    notText('kind', body.kind) ??
    notText('metadata.name', metadata.name) ??
    notText('metadata.generateName', metadata.generateName) ??
    notText('metadata.namespace', metadata.namespace)
  );
}

function faultInMetadata(metadata: Mapping, { kind, groupKind }: ObjectType): string | undefined {
  // kapp's Config stands among the manifests, orders them, and needs no name.
  if (!metadata.name && !metadata.generateName && groupKind !== KAPP_CONFIG)
    return `This ${kind} has no metadata.name.`;
  if (!isMapping(metadata.labels ?? NONE)) return `metadata.labels of this ${kind} must be a mapping.`;
  if (!isMapping(metadata.annotations ?? NONE)) return `metadata.annotations of this ${kind} must be a mapping.`;
  const owners = metadata.ownerReferences ?? [];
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
  for (const key in value) {
    if (typeof value[key] !== 'string')
      return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, scalarText(entry)]));
  }
  return value as Record<string, string>;
}

function ownerReferenceOf(reference: Json, types: ObjectTypes): OwnerReference {
  const fields = isMapping(reference) ? reference : {};
  const { groupKind, kind } = types.of(textAt(fields.apiVersion), textAt(fields.kind));
  return { groupKind, kind, name: scalarText(fields.name), uid: scalarText(fields.uid) };
}
