import type { Document } from '../../kube/identify';
import { uidOf } from '../../kube/object';
import { ObjectTypes } from '../../kube/objectTypes';
import { countLineBreaks } from '../../util/text';
import { unwrap } from '../documentCollector';
import { kustomizationIn } from '../kustomization';
import { addObject, isTyped, type Reading } from '../read';
import { settingsIn } from '../skip';
import type { ReadStep } from '../steps';
import { Irregular, type ListForm } from './listForm';

/** Makes manifests of a List's items as they are parsed. Throws `Irregular` if only the whole text can decide. */
export class DumpReading {
  private readonly file: string;
  private readonly list: ListForm;
  private readonly reading: Reading = { manifests: [], problems: [], skipped: [] };
  private readonly types = new ObjectTypes();
  /** An object from a cluster shows that the file is no template and no tool's settings. */
  private isFromCluster = false;
  private hasActions = false;
  private line: number;

  constructor(file: string, list: ListForm) {
    this.file = file;
    this.list = list;
    this.line = 1 + countLineBreaks(list.head);
  }

  get count(): number {
    return this.reading.manifests.length + this.reading.problems.length;
  }

  /** The step that adds the items of the List's next stretch. */
  stepFor(stretch: string): ReadStep {
    const { opening, isJson, mayStand, stepFor } = this.list;
    const margin = opening.length - opening.trimStart().length;
    const [starts, lines] = [[0], [this.line]];
    // A search for the indented opening is several times slower than this look at each line.
    for (let at = stretch.indexOf('\n') + 1; at > 0; at = stretch.indexOf('\n', at) + 1) {
      this.line++;
      if (stretch[at + margin] === ' ' || at === stretch.length) continue;
      if (stretch.startsWith(opening, at)) {
        starts.push(at);
        lines.push(this.line);
      } else if (!mayStand(stretch.charAt(at))) throw new Irregular();
    }
    this.hasActions ||= stretch.includes('{{');
    const items = starts.map((start, at) => stretch.slice(start, starts[at + 1]));
    return stepFor(stretch, items, (values) => {
      for (const [at, item] of values.entries())
        for (const { value, line } of unwrap(item, lines[at] ?? 0))
          this.addDocument({ value, line, isJson, chartFile: '' });
    });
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
