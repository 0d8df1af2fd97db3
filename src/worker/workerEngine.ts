import { strToU8, zipSync } from 'fflate';
import { Engine } from '../core/engine/engine';
import type { TargetName } from '../core/engine/types';
import { backupFiles } from '../core/export/backup';
import { TARGETS } from '../core/export/targets';
import { isWorthReading, type Reading, readFile, unreadableFile } from '../core/manifest/read';
import { decodeText } from '../core/manifest/text';
import { writeYaml } from '../core/manifest/yaml';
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

/** The engine, with Blobs for its input and output. */
export class WorkerEngine extends Engine {
  async loadSource(id: string, files: readonly SourceFile[]): Promise<void> {
    const readings: Reading[] = [];
    for (const { path, blob, inFolder } of files) {
      const text = isWorthReading(path, inFolder) ? await this.textOf(blob).catch((error: Error) => error) : '';
      readings.push(typeof text === 'string' ? readFile({ path, text, inFolder }) : unreadableFile(path, text.message));
    }
    this.addSource(id, readings);
  }

  async textOf(blob: Blob): Promise<string> {
    return decodeText(new Uint8Array(await blob.arrayBuffer()));
  }

  exportFile(target: TargetName): Download {
    return { blob: new Blob([this.exportText(target)]), fileName: TARGETS[target].fileName };
  }

  runMutatorsWithJq(): Promise<void> {
    return this.runMutators(browserJq);
  }

  /** Undefined while the mutators are running, or if they failed. */
  mutatedFile(format: 'yaml' | 'zip'): Download | undefined {
    const objects = this.mutatedObjects();
    if (objects.length === 0) return undefined;
    if (format === 'yaml') {
      return { blob: new Blob([objects.map(({ body }) => writeYaml(body)).join('---\n')]), fileName: 'mutated.yaml' };
    }
    const files = Array.from(backupFiles(objects), ([name, text]) => [name, strToU8(text)]);
    return {
      blob: new Blob([zipSync(Object.fromEntries(files), PRIVATE_FILES) as Uint8Array<ArrayBuffer>]),
      fileName: 'mutated.zip',
    };
  }
}
