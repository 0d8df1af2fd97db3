import { strToU8, zipSync } from 'fflate';
import { Engine } from '../core/engine/engine';
import type { TargetName } from '../core/engine/types';
import { backupFiles } from '../core/export/backup';
import { TARGETS } from '../core/export/targets';
import { type Progress, readSource } from '../core/manifest/source';
import { decodeText } from '../core/manifest/text';
import { writeYamlDocuments } from '../core/manifest/yaml';
import { browserJq } from './browserJq';

export interface SourceFile {
  path: string;
  blob: Blob;
  inFolder: boolean;
}

export interface Download {
  blob: Blob;
  fileName: string;
}

/** Unix files that their owner alone may read, as a zip records that. */
const PRIVATE_FILES = { os: 3, attrs: 0o100600 << 16 };

const PROGRESS_INTERVAL_MS = 100;

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

/** The engine, with Blobs for its input and output. */
export class WorkerEngine extends Engine {
  async loadSource(id: string, files: readonly SourceFile[], onProgress?: (progress: Progress) => void): Promise<void> {
    const raw = files.map(({ path, blob, inFolder }) => ({
      path,
      inFolder,
      size: blob.size,
      bytes: () => bytesOf(blob),
    }));
    let reported = 0;
    const report = (progress: Progress): void => {
      if (performance.now() - reported < PROGRESS_INTERVAL_MS) return;
      reported = performance.now();
      onProgress?.(progress);
    };
    this.addSource(id, await readSource(raw, report));
  }

  async textOf(blob: Blob): Promise<string> {
    return decodeText(await bytesOf(blob));
  }

  exportFile(target: TargetName): Download {
    return { blob: new Blob([this.exportText(target)]), fileName: TARGETS[target].fileName };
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
