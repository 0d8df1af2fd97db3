import { strToU8, zipSync } from 'fflate';
import { inputOf, parseWorkspace, withTried } from '../core/analysis/sharing';
import { backupFiles } from '../core/export/backup';
import { FORMATS } from '../core/export/formats';
import { type ReadProgress, readFiles } from '../core/input/files';
import { MAX_BYTES } from '../core/input/limits';
import type { Threads } from '../core/input/pool';
import { writeYamlDocuments } from '../core/kube/yaml';
import { listAt, valueAt } from '../core/util/json';
import { decodeText } from '../core/util/text';
import { readSettings, type StoredSettings, WorkspaceError } from '../core/workspace/document';
import { readObjects } from '../core/workspace/objects';
import { toSnapshot } from '../core/workspace/snapshot';
import { Engine } from '../view/engine';
import type { FormatName, Settings } from '../view/types';
import { browserJq } from './browserJq';

export interface BlobFile {
  path: string;
  blob: Blob;
  inFolder: boolean;
}

export interface Download {
  blob: Blob;
  fileName: string;
}

export interface Opened {
  settings: Settings;
  hasObjects: boolean;
  hasTarget: boolean;
  /** How many of its tried fixes could not be tried again. */
  untried: number;
}

/** Unix files that their owner alone may read, as a zip records that. */
const PRIVATE_FILES = { os: 3, attrs: 0o100600 << 16 };

const PROGRESS_INTERVAL_MS = 250;

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** Not every browser can iterate a stream. */
async function* chunksOf(blob: Blob): AsyncGenerator<Uint8Array> {
  const reader = blob.stream().getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

/** The engine, with Blobs for its input and output. */
export class WorkerEngine extends Engine {
  private readonly threads: Threads | undefined;

  constructor(threads?: Threads) {
    super();
    this.threads = threads;
  }

  async loadInput(
    id: string,
    files: readonly BlobFile[],
    onProgress?: (progress: ReadProgress) => void,
  ): Promise<void> {
    const raw = files.map(({ path, blob, inFolder }) => ({
      path,
      inFolder,
      size: blob.size,
      bytes: () => bytesOf(blob),
      chunks: () => chunksOf(blob),
    }));
    let reported = -Infinity;
    const report = (progress: ReadProgress): void => {
      if (performance.now() - reported < PROGRESS_INTERVAL_MS) return;
      reported = performance.now();
      onProgress?.(progress);
    };
    this.addInput(id, await readFiles(raw, report, this.threads));
  }

  /** For files that `openWorkspace` has accepted. */
  async loadCutDown(id: string, files: readonly BlobFile[], isTarget: boolean): Promise<void> {
    const workspaces = (await Promise.all(files.map(({ blob }) => this.textOf(blob)))).map(parseWorkspace);
    this.addInput(
      id,
      workspaces.map((whole) => readObjects(isTarget ? (valueAt(whole, 'target') ?? null) : whole)),
    );
  }

  /**
   * Reads a workspace file or a snapshot. `later` replaces its settings. A string is an error, to follow the file's
   * name.
   */
  async openWorkspace(file: Blob, later?: StoredSettings): Promise<Opened | string> {
    try {
      if (file.size > MAX_BYTES) throw new WorkspaceError('is larger than the limit of 500 MB');
      const workspace = parseWorkspace(await this.textOf(file));
      const own = readSettings(workspace);
      const stored = later ?? own;
      const settings = withTried(stored, inputOf(workspace));
      const untried = stored.tried.length - (settings.tried?.length ?? 0);
      return {
        settings,
        untried,
        hasObjects: listAt(workspace, 'objects').length > 0,
        hasTarget: valueAt(workspace, 'target') !== undefined,
      };
    } catch (error) {
      if (error instanceof WorkspaceError) return error.message;
      throw error;
    }
  }

  workspaceFile(withObjects: boolean, page?: string): Download {
    const text = this.workspaceText(withObjects);
    return page === undefined
      ? { blob: new Blob([text]), fileName: 'workspace.json' }
      : { blob: new Blob([toSnapshot(page, text)]), fileName: 'snapshot.html' };
  }

  async textOf(blob: Blob): Promise<string> {
    return decodeText(await bytesOf(blob));
  }

  exportFile(format: FormatName): Download {
    return { blob: new Blob([this.exportText(format)]), fileName: FORMATS[format].fileName };
  }

  runMutatorsWithJq(jqScript: () => Promise<string>): Promise<void> {
    return this.runMutators(() => browserJq(jqScript));
  }

  /** Undefined while the mutators are running, or if they failed. */
  mutatedFile(format: 'yaml' | 'zip'): Download | undefined {
    const objects = this.mutatedObjects();
    if (objects.length === 0) return undefined;
    if (format === 'yaml') {
      return { blob: new Blob([writeYamlDocuments(objects.map(({ body }) => body))]), fileName: 'mutated.yaml' };
    }
    const files = Array.from(backupFiles(objects), ([name, text]) => [name, strToU8(text)]);
    return {
      blob: new Blob([zipSync(Object.fromEntries(files), PRIVATE_FILES) as Uint8Array<ArrayBuffer>]),
      fileName: 'mutated.zip',
    };
  }
}
