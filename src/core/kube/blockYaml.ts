// Nearly every line that kubectl prints is `key: word`. Rewriting those as JSON is several times faster than parsing
// them. js-yaml still reads every other value, and any text whose structure is not plain from its indentation.

import { cached } from '../util/collections';
import { isMapping, type Json } from '../util/json';
import { plainSize, SHALLOW } from '../util/plainJson';
import { scratch } from '../util/scratch';
import { TextBuffer } from '../util/textBuffer';
import { BlockLines, type Form } from './blockLines';
import { parseYaml } from './yaml';
import { isSurelyText, plainScalar } from './yamlSchema';

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;

/** A stretch this short fits in one number. */
const SHORT = 5;

const PLAIN = /^(?:[\w/.]|--?\w)[ -~]*$/;
const ENDS_PLAIN = /: | #|[: ]$/;

const spareBytes = scratch();

/** The text is not in the style that this file reads. */
class Unusual extends Error {}

/** The value as JSON, unless that would change it, or aliases make it larger than the YAML that it came from. */
export function exactJson(value: Json | undefined, yaml: string): string | undefined {
  return plainSize(value) <= yaml.length + 1 ? JSON.stringify(value) : undefined;
}

class Rewriter {
  private readonly line: BlockLines;
  private readonly json: TextBuffer;
  private readonly shortScalars = new Map<number, string | undefined>();

  constructor(yaml: string) {
    this.line = new BlockLines(yaml);
    this.json = new TextBuffer(spareBytes(yaml.length));
  }

  documents(): string {
    const { line, json } = this;
    json.addAscii('[');
    for (let count = 0; !line.isPastEnd; count++) {
      if (line.indent < 0) line.advance();
      else if (count > 0) throw new Unusual();
      if (count > 0) json.addByte(COMMA);
      if (line.indent < 0) json.addAscii('null');
      else this.collection(0);
    }
    json.addAscii(']');
    return json.text();
  }

  private collection(depth: number): void {
    if (depth > SHALLOW) throw new Unusual();
    const { indent, isItem } = this.line;
    if (isItem) this.sequence(indent, depth);
    else this.mapping(indent, depth);
  }

  private sequence(column: number, depth: number): void {
    const { line, json } = this;
    json.addAscii('[');
    for (;;) {
      if (line.keyForm) this.mapping(column + '- '.length, depth + 1);
      else this.value(column, depth);
      if (line.indent !== column || !line.isItem) break;
      json.addByte(COMMA);
    }
    json.addAscii(']');
  }

  private mapping(column: number, depth: number): void {
    const { line, json } = this;
    json.addAscii('{');
    for (;;) {
      this.key();
      this.value(column, depth);
      if (line.indent !== column || line.isItem) break;
      json.addByte(COMMA);
    }
    json.addAscii('}');
  }

  private key(): void {
    const { line, json } = this;
    const { keyForm, keyStart, keyEnd } = line;
    if (!keyForm) throw new Unusual();
    if (!this.copyString(keyForm, keyStart, keyEnd)) {
      const key = this.scalar(keyStart, keyEnd);
      json.addAscii(key?.[0] === '"' ? key : JSON.stringify(String(plainScalar(line.textOf(keyStart, keyEnd)))));
    }
    json.addByte(COLON);
  }

  /** What follows the key or the dash that stands at this column. */
  private value(column: number, depth: number): void {
    const { line, json } = this;
    const { start, end, isItem, keyForm, valueForm, valueStart } = line;
    line.advance();
    const isOpen = keyForm !== undefined && valueStart === end;
    const hasMoreLines = line.indent > column;
    if (isOpen && (line.isItem ? line.indent >= column : line.keyForm && hasMoreLines)) this.collection(depth + 1);
    else if (isOpen && !hasMoreLines) json.addAscii('null');
    else if (hasMoreLines || !this.simpleValue(valueForm, valueStart, end)) {
      while (line.indent > column) line.advance();
      json.add(parsedValue(line.textOf(start, line.start), isItem, keyForm !== undefined));
    }
  }

  /** Writes the rest of a line if it is a simple value. */
  private simpleValue(form: Form, start: number, end: number): boolean {
    if (this.copyString(form, start, end)) return true;
    const value = this.scalar(start, end);
    if (value) this.json.addAscii(value);
    return value !== undefined;
  }

  /** Writes a stretch if it is surely a string that needs no escapes. */
  private copyString(form: Form, start: number, end: number): boolean {
    const { line, json } = this;
    if (form === 'quoted') json.addBytes(line.view, start, end);
    else if (form === 'word' && isSurelyText(line.bytes[start] ?? 0, end - start))
      json.addBetween(QUOTE, line.view, start, end);
    else return false;
    return true;
  }

  /** Short ones such as `name` and `true` are on every other line, so each is decoded once. */
  private scalar(start: number, end: number): string | undefined {
    const { line } = this;
    if (end - start > SHORT) return scalarAsJson(line.textOf(start, end));
    let code = 1;
    for (let at = start; at < end; at++) code = code * 256 + (line.bytes[at] ?? 0);
    return cached(this.shortScalars, code, () => scalarAsJson(line.textOf(start, end)));
  }
}

function scalarAsJson(text: string): string | undefined {
  if (text === '{}' || text === '[]') return text;
  return PLAIN.test(text) && !ENDS_PLAIN.test(text) ? exactJson(plainScalar(text), text) : undefined;
}

/** Has js-yaml read some lines that hold one key or one item. */
function parsedValue(yaml: string, isItem: boolean, hasKey: boolean): string {
  const parsed = parseYaml(yaml);
  let value = soleIn(parsed.fault ? [] : parsed.values);
  if (isItem) value = soleIn(value);
  if (hasKey) value = soleIn(value);
  const json = exactJson(value, yaml);
  if (!json) throw new Unusual();
  return json;
}

function soleIn(collection: Json | undefined): Json | undefined {
  const values = isMapping(collection) ? Object.values(collection) : collection;
  return Array.isArray(values) && values.length === 1 ? values[0] : undefined;
}

/** The values of `parseYaml` as the text of a JSON array, or undefined if only `parseYaml` can tell them. */
export function blockYamlAsJson(yaml: string): string | undefined {
  if (yaml.includes('\r') || !yaml.isWellFormed()) return undefined;
  try {
    return new Rewriter(yaml).documents();
  } catch (error) {
    if (error instanceof Unusual) return undefined;
    throw error;
  }
}
