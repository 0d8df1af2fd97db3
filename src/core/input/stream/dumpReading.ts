import type { Document } from '../../kube/identify';
import { uidOf } from '../../kube/object';
import { ObjectTypes } from '../../kube/objectTypes';
import { countLineBreaks } from '../../util/text';
import { unwrap } from '../documentCollector';
import { kustomizationIn } from '../kustomization';
import { addObject, isTyped, type Reading } from '../read';
import { settingsIn } from '../skip';
import { Irregular } from './irregular';
import { itemsIn, type JsonList } from './jsonList';

/** Makes manifests of a List's items as they are parsed. Throws `Irregular` if only the whole text can decide. */
export class DumpReading {
  private readonly file: string;
  private readonly list: JsonList;
  private readonly reading: Reading = { manifests: [], problems: [], skipped: [] };
  private readonly types = new ObjectTypes();
  /** An object from a cluster shows that the file is no template and no tool's settings. */
  private isFromCluster = false;
  private hasActions = false;
  private line: number;

  constructor(file: string, list: JsonList) {
    this.file = file;
    this.list = list;
    this.line = 1 + countLineBreaks(list.head);
  }

  get count(): number {
    return this.reading.manifests.length + this.reading.problems.length;
  }

  add(stretch: string): void {
    for (const item of itemsIn(stretch, this.list)) {
      for (const { value, line } of unwrap(item.value, this.line))
        this.addDocument({ value, line, isJson: true, chartFile: '' });
      this.line += item.lines;
    }
    this.hasActions ||= stretch.includes('{{');
  }

  /** `envelope` is the text around the items. */
  finish(envelope: string): Reading {
    if (!this.isFromCluster) throw new Irregular();
    const hasActions = this.hasActions || envelope.includes('{{');
    return { ...this.reading, source: { file: this.file, isParsed: true, hasActions } };
  }

  private addDocument(document: Document): void {
    if (!isTyped(document)) throw new Irregular();
    if (!this.isFromCluster && uidOf(document.value)) {
      const documents = [document];
      this.isFromCluster = !kustomizationIn(documents, this.file) && !settingsIn({ documents, faults: [] });
    }
    addObject(this.reading, document, this.file, this.types);
  }
}
