import * as v from 'valibot';
import { STRATEGY_NAMES } from '../lanes/options';
import { readStep, writeStep } from '../mutate/entry';
import type { MutatorStep } from '../mutate/step';
import { fromDocument, isInvalid, toDocument } from '../order/document';
import { PRESET_NAMES } from '../order/presetNames';
import { CRD_LABELS, REFERENCES } from '../providers/format';
import { isMapping, type Json, type Mapping, textAt } from '../util/json';
import { printableData } from '../util/prose';
import type { Settings } from './settings';

/** Each version only adds keys, so all are read alike. The last is written. */
const API_VERSIONS = ['moveorder/v1', 'moveorder/v2', 'moveorder/v3'];
const KIND = 'Workspace';

/** What cannot be opened. The message completes "This link …" or "work.json …". */
export class WorkspaceError extends Error {}

export const NEWER = 'was made by a newer Move Order. Open it there, or update this one';

export const damaged = (cause: string): WorkspaceError => new WorkspaceError(`is damaged: ${cause.replace(/\.$/, '')}`);

export interface StoredSettings {
  settings: Settings;
  /** The commands of each tried fix. They only pick among the engine's own fixes, and are never shown. */
  tried: string[][];
}

export type Storable = Omit<Settings, 'tried'> & { tried?: readonly { commands: readonly string[] }[] };

const OPTIONS = v.object({
  preset: v.optional(v.picklist(PRESET_NAMES)),
  lanes: v.optional(v.picklist(STRATEGY_NAMES)),
  delete: v.optional(v.literal(true)),
  namespace: v.optional(v.string()),
  clusters: v.optional(v.array(v.string())),
  batchSize: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  assumed: v.optional(
    v.object({
      crds: v.optional(v.record(v.string(), v.picklist(CRD_LABELS))),
      providerNamespaces: v.optional(v.array(v.string())),
      backup: v.optional(v.boolean()),
      predictOwners: v.optional(v.boolean()),
    }),
    {},
  ),
  references: v.optional(v.array(REFERENCES)),
  moment: v.optional(v.literal('after')),
  awaited: v.optional(v.array(v.object({ name: v.string(), isTarget: v.optional(v.literal(true)) }))),
  sendersVerdict: v.optional(v.object({ errors: v.number(), warnings: v.number(), hasFailed: v.boolean() })),
  tried: v.optional(v.array(v.array(v.string())), []),
});

const LISTS = v.object({
  mutators: v.optional(v.array(v.unknown())),
  objects: v.optional(v.array(v.unknown())),
  problems: v.optional(v.array(v.unknown())),
  target: v.optional(v.object({ objects: v.array(v.unknown()) })),
});

/** JSON.parse would round an integer beyond 2^53. */
const LONG = '$integer';
const packLong = (_: string, value: unknown): unknown => (typeof value === 'bigint' ? { [LONG]: `${value}` } : value);
const unpackLong = (_: string, value: Json): Json =>
  /^-?\d+$/.test(textAt(value, LONG)) ? BigInt(textAt(value, LONG)) : value;

/** Template values are left out, since they are often passwords. */
export function writeSettings(settings: Storable): Mapping {
  const { preset, order, lanes, namespace, clusters, assumed, references, mutators, tried } = settings;
  const { moment, awaited, sendersVerdict } = settings;
  const document = {
    apiVersion: API_VERSIONS.at(-1),
    kind: KIND,
    preset,
    order: order && toDocument(order),
    lanes,
    delete: settings.delete,
    namespace,
    clusters,
    batchSize: settings.batchSize,
    assumed: Object.values(assumed).some((answer) => answer !== undefined) ? assumed : undefined,
    references: references?.length ? references : undefined,
    mutators: mutators?.length ? mutators.map(writeStep) : undefined,
    tried: tried?.length ? tried.map(({ commands }) => commands) : undefined,
    moment,
    awaited: awaited?.length ? awaited : undefined,
    sendersVerdict,
  };
  return JSON.parse(JSON.stringify(document, packLong));
}

/** A later version of the format is upgraded here, and nowhere else. */
function migrated(document: Json | undefined): Mapping {
  if (!isMapping(document) || document.kind !== KIND) throw new WorkspaceError('is not a Move Order workspace');
  const apiVersion = textAt(document, 'apiVersion');
  if (API_VERSIONS.includes(apiVersion)) return document;
  throw /^moveorder\/v\d/.test(apiVersion)
    ? new WorkspaceError(NEWER)
    : damaged(`its apiVersion is not ${API_VERSIONS.join(' or ')}`);
}

function checked<T>(schema: v.GenericSchema<unknown, T>, document: Mapping): T {
  const result = v.safeParse(schema, document);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw damaged(`${v.getDotPath(issue)} should be ${issue.expected}`);
}

function readSteps(entries: Json): MutatorStep[] {
  return JSON.parse(JSON.stringify(entries), unpackLong).map((entry: Json, at: number) => {
    const step = readStep(entry);
    if (isInvalid(step)) throw damaged(`mutator ${at + 1}: ${step.message}`);
    return step;
  });
}

export function readSettings(stored: Json | undefined): StoredSettings {
  const document = migrated(stored);
  checked(LISTS, document);
  const { tried, ...options } = checked(OPTIONS, document);
  const order = document.order === undefined ? undefined : fromDocument(document.order);
  if (order && isInvalid(order)) throw damaged(`its order: ${order.message}`);
  const { mutators } = document;
  return {
    settings: { ...options, ...(order && { order }), ...(mutators && { mutators: readSteps(mutators) }) },
    tried,
  };
}

export function parseDocument(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged('it is cut short, or is no longer JSON');
  }
}

/** JSON with one object on each line, so that it can be read and compared. */
export function documentText(document: Mapping): string {
  const valueText = (value: Json): string =>
    Array.isArray(value) ? `[\n${value.map((item) => JSON.stringify(item)).join(',\n')}\n]` : JSON.stringify(value);
  const lines = Object.entries(document).map(
    ([key, value]) =>
      `"${key}": ${key === 'target' && isMapping(value) ? documentText(value).trim() : valueText(value)}`,
  );
  return printableData(`{\n${lines.join(',\n')}\n}\n`);
}

export function looksLikeWorkspace(head: string): boolean {
  return /^\s*\{/.test(head) && /"apiVersion":\s*"moveorder\//.test(head) && /"kind":\s*"Workspace"/.test(head);
}
