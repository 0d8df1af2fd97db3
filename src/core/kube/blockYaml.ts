// Nearly every line that kubectl prints is `key: word`. Rewriting those as JSON is several times faster than parsing
// them. js-yaml still reads every other value, and any text whose structure is not plain from its indentation.

import { isMapping, type Json } from '../util/json';
import { plainSize, SHALLOW } from '../util/plainJson';
import { parseYaml } from './yaml';
import { plainScalar } from './yamlSchema';

interface Line {
  /** Negative for `---` and the end of the text, which close everything. */
  indent: number;
  /** It starts with a dash. */
  isItem: boolean;
  /** As JSON, with its colon. */
  key: string | undefined;
  /** Nothing follows the key or the dash. */
  isOpen: boolean;
  /** As JSON, if the rest of the line is a simple value. */
  value: string | undefined;
}

const END: Line = { indent: -1, isItem: false, key: undefined, isOpen: false, value: undefined };
const DOCUMENT_START: Line = { ...END };
const FILLER: Line = { ...END };

const BLANK_OR_COMMENT = /^ *(#[ -~]*)?$/;
/** The indent, a dash, a key, and the rest. */
const PARTS = /^( *)(- )?(?:([\w/][!-~]*|\.|"[ !#-[\]-~]*"):(?: |$))?(.*)$/s;
/** Printable ASCII without escapes. Such a string is JSON already, and so are empty brackets. */
const AS_IN_JSON = /^(?:"[ !#-[\]-~]*"|\{\}|\[\])$/;
const PLAIN = /^(?:[\w/.]|--?\w)[ -~]*$/;
const ENDS_PLAIN = /: | #|[: ]$/;

/** The text is not in the style that this file reads. */
class Unusual extends Error {}

/** The value as JSON, unless that would change it, or aliases make it larger than the YAML that it came from. */
export function exactJson(value: Json | undefined, yaml: string): string | undefined {
  return plainSize(value) <= yaml.length + 1 ? JSON.stringify(value) : undefined;
}

function simpleValue(text: string): string | undefined {
  if (AS_IN_JSON.test(text)) return text;
  return PLAIN.test(text) && !ENDS_PLAIN.test(text) ? exactJson(plainScalar(text), text) : undefined;
}

function lineOf(text: string): Line {
  if (text === '---') return DOCUMENT_START;
  if (BLANK_OR_COMMENT.test(text)) return FILLER;
  const [, indent = '', dash, key, rest = ''] = PARTS.exec(text) ?? [];
  return {
    indent: indent.length,
    isItem: dash !== undefined,
    key: key && `${key.startsWith('"') ? key : JSON.stringify(String(plainScalar(key)))}:`,
    isOpen: rest === '',
    value: simpleValue(rest),
  };
}

/** Objects of one kind have most of their lines in common, so each distinct line is taken apart once. */
function linesOf(texts: readonly string[]): Line[] {
  const known = new Map<string, Line>();
  return texts.map((text) => {
    let line = known.get(text);
    if (!line) {
      line = lineOf(text);
      known.set(text, line);
    }
    return line;
  });
}

class Rewriter {
  private readonly texts: string[];
  private readonly lines: Line[];
  private at = -1;
  private line = END;

  constructor(yaml: string) {
    this.texts = yaml.split('\n');
    this.lines = linesOf(this.texts);
    this.advance();
  }

  documents(): string {
    const documents: string[] = [];
    while (this.line !== END) {
      if (this.line === DOCUMENT_START) this.advance();
      else if (documents.length > 0) throw new Unusual();
      documents.push(this.line.indent < 0 ? 'null' : this.collection(0));
    }
    return `[${documents.join()}]`;
  }

  private advance(): void {
    do this.line = this.lines[++this.at] ?? END;
    while (this.line === FILLER);
  }

  private collection(depth: number): string {
    if (depth > SHALLOW) throw new Unusual();
    const { indent, isItem } = this.line;
    if (!isItem) return this.mapping(indent, depth);
    let json = `[${this.item(indent, depth)}`;
    while (this.line.indent === indent && this.line.isItem) json += `,${this.item(indent, depth)}`;
    return `${json}]`;
  }

  private item(column: number, depth: number): string {
    return this.line.key ? this.mapping(column + '- '.length, depth + 1) : this.value(column, depth);
  }

  private mapping(column: number, depth: number): string {
    let json = `{${this.entry(column, depth)}`;
    while (this.line.indent === column && !this.line.isItem) json += `,${this.entry(column, depth)}`;
    return `${json}}`;
  }

  private entry(column: number, depth: number): string {
    const { key } = this.line;
    if (!key) throw new Unusual();
    return key + this.value(column, depth);
  }

  /** What follows the key or the dash that stands at this column. */
  private value(column: number, depth: number): string {
    const { at, line } = this;
    this.advance();
    const { indent, isItem, key } = this.line;
    if (line.key && line.isOpen) {
      if (isItem ? indent >= column : key && indent > column) return this.collection(depth + 1);
      if (indent <= column) return 'null';
    }
    if (line.value && indent <= column) return line.value;
    while (this.line.indent > column) this.advance();
    return this.parsedValue(at, line);
  }

  /** Has js-yaml read the lines from `start` up to the current one, which hold one key or one item. */
  private parsedValue(start: number, { isItem, key }: Line): string {
    const yaml = this.texts.slice(start, this.at).join('\n') + (this.line === END ? '' : '\n');
    const parsed = parseYaml(yaml);
    let value = soleIn(parsed.fault ? [] : parsed.values);
    if (isItem) value = soleIn(value);
    if (key) value = soleIn(value);
    const json = exactJson(value, yaml);
    if (!json) throw new Unusual();
    return json;
  }
}

function soleIn(collection: Json | undefined): Json | undefined {
  const values = isMapping(collection) ? Object.values(collection) : collection;
  return Array.isArray(values) && values.length === 1 ? values[0] : undefined;
}

/** The values of `parseYaml` as the text of a JSON array, or undefined if only `parseYaml` can tell them. */
export function blockYamlAsJson(yaml: string): string | undefined {
  if (yaml.includes('\r')) return undefined;
  try {
    return new Rewriter(yaml).documents();
  } catch (error) {
    if (error instanceof Unusual) return undefined;
    throw error;
  }
}
