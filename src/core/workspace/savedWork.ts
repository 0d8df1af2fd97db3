import * as v from 'valibot';
import type { Json } from '../util/json';
import {
  damaged,
  NEWER,
  parseDocument,
  readSettings,
  type Storable,
  type StoredSettings,
  WorkspaceError,
  writeSettings,
} from './document';

const VERSION = 1;

/** What the browser stores about one workspace, beside its settings. */
export interface Label {
  /** In milliseconds since 1970. */
  savedAt: number;
  /** The names of what was loaded. */
  sources: string[];
  /** The names of the target's inputs. Earlier releases did not record them. */
  targets?: string[];
  /** The key of its cut-down objects, if those are kept. */
  objectsKey?: string;
  /** The work came from somebody else, so a new tab does not start from it. */
  isShared?: true;
}

export type SavedWork = Label & StoredSettings;

const VERSIONED = v.object({ version: v.number() });
const ENTRY = v.object({
  version: v.literal(VERSION),
  savedAt: v.number(),
  sources: v.array(v.string()),
  targets: v.optional(v.array(v.string())),
  objectsKey: v.optional(v.string()),
  isShared: v.optional(v.literal(true)),
  workspace: v.custom<Json>(() => true),
});

export function writeSavedWork(label: Label, settings: Storable): string {
  return JSON.stringify({ version: VERSION, ...label, workspace: writeSettings(settings) });
}

/** A later version of the format is upgraded here, and nowhere else. */
export function readSavedWork(text: string): SavedWork {
  const entry = parseDocument(text);
  if (v.is(VERSIONED, entry) && entry.version > VERSION) throw new WorkspaceError(NEWER);
  const result = v.safeParse(ENTRY, entry);
  if (!result.success) throw damaged('a part of it is missing');
  const { version: _, workspace, ...label } = result.output;
  return { ...label, ...readSettings(workspace) };
}
