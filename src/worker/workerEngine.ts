import { Engine } from '../core/engine/engine';
import type { TargetName } from '../core/engine/types';
import { TARGETS } from '../core/export/targets';
import { isWorthReading, type Reading, readFile, unreadableFile } from '../core/manifest/read';
import { decodeText } from '../core/manifest/text';

export interface SourceFile {
  path: string;
  blob: Blob;
  inFolder: boolean;
}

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

  exportFile(target: TargetName): { blob: Blob; fileName: string } {
    return { blob: new Blob([this.exportText(target)]), fileName: TARGETS[target].fileName };
  }
}
