import { type Fault, parseYaml, UNKNOWN_ALIAS } from '../kube/yaml';
import { isMapping, listAt, textAt } from '../util/json';
import { countLineBreaks } from '../util/text';
import { type DocumentCollector, type Located, unwrap } from './documentCollector';
import { BATCH_LENGTH, batchesOf, MAX_WHOLE_LENGTH, type SplitList, splitList, type TextSpan } from './split';

export interface YamlPiece extends TextSpan {
  /** Below any `---` and comments. */
  contentLine: number;
  chartFile: string;
}

/** Parses documents many to a call, since small calls to js-yaml are slow. After a fault it takes them one by one. */
export class YamlDocuments {
  private readonly collector: DocumentCollector;
  private waiting: YamlPiece[] = [];
  private length = 0;

  constructor(collector: DocumentCollector) {
    this.collector = collector;
  }

  add(piece: YamlPiece): void {
    const list = splitList(piece);
    if (list) {
      this.flush();
      this.readAlone(piece, list);
      return;
    }
    this.waiting.push(piece);
    this.length += piece.text.length;
    if (this.length >= BATCH_LENGTH) this.flush();
  }

  flush(): void {
    const pieces = this.waiting;
    if (pieces.length === 0) return;
    const marked = pieces.map(({ text }) => (text.startsWith('---') ? text : `---\n${text}`));
    const parsed = pieces.length > 1 ? parseYaml(marked.join('')) : undefined;
    const values = !parsed || parsed.fault ? [] : parsed.values;
    for (const [at, piece] of pieces.entries()) {
      if (values.length === pieces.length)
        this.collector.add(unwrap(values[at] ?? null, piece.contentLine), false, piece.chartFile);
      else this.readAlone(piece, undefined);
    }
    this.collector.advance(this.length);
    this.waiting = [];
    this.length = 0;
  }

  private readAlone(piece: YamlPiece, list: SplitList | undefined): void {
    const { collector } = this;
    const byItem = list && readByItem(list, collector);
    // Items that share anchors, or hold a string that runs over their edge, only parse together.
    const mayParseWhole =
      byItem?.faults.some(({ cause }) => cause === UNKNOWN_ALIAS || piece.text.length < MAX_WHOLE_LENGTH) ?? true;
    const whole = mayParseWhole ? parseYaml(piece.text) : undefined;
    if (whole && !whole.fault && (!byItem || textAt(whole.values[0], 'kind'))) {
      collector.add(
        whole.values.flatMap((value) => unwrap(value, piece.contentLine, list?.items)),
        false,
        piece.chartFile,
      );
    } else if (byItem) {
      for (const fault of byItem.faults) collector.faults.push(fault);
      collector.add(byItem.items, false, piece.chartFile);
    } else if (whole?.fault) collector.fault(piece, whole.fault);
  }
}

function readByItem(list: SplitList, collector: DocumentCollector): { items: Located[]; faults: Fault[] } | undefined {
  const parsedEnvelope = parseYaml(list.envelope);
  const envelope = parsedEnvelope.fault ? undefined : parsedEnvelope.values[0];
  // kubectl prints `kind` after the items, so a dump that was cut short has none.
  const kind = textAt(envelope, 'kind');
  const isList = kind ? kind.endsWith('List') : textAt(envelope, 'apiVersion') === 'v1';
  if (!isMapping(envelope) || !isList || listAt(envelope, 'items').length > 0) return undefined;
  collector.expect(list.items.length);
  const items: Located[] = [];
  const faults: Fault[] = [];
  const read = (batch: readonly TextSpan[], text: string): void => {
    const parsed = parseYaml(text);
    const values = parsed.fault ? [] : listAt(parsed.values[0]);
    const [first] = batch;
    if (values.length === batch.length) {
      for (const item of unwrap({ ...envelope, kind: kind || 'List', items: values }, 0, batch)) items.push(item);
    } else if (batch.length > 1) {
      for (const item of batch) read([item], item.text);
    } else if (first) {
      const { line, cause } = parsed.fault ?? { line: 1, cause: 'this is not one List item' };
      faults.push({ line: first.line + line - 1, cause });
    }
  };
  let offset = 0;
  for (const { pieces, length } of batchesOf(list.items)) {
    // Parsed strings point into the text they came from. A slice, unlike a join, keeps no second copy of the file alive.
    read(pieces, list.itemsText.slice(offset, offset + length));
    offset += length;
    collector.advance(length, items.length);
  }
  const last = list.items.at(-1);
  if (!kind && last) {
    const line = last.line + countLineBreaks(last.text.trimEnd());
    faults.push({ line, cause: 'the List ends without its "kind", so the dump may have been cut short' });
  }
  return { items, faults };
}
