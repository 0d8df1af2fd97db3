import { defineScalarTag, mapTag, NOT_RESOLVED, seqTag } from 'js-yaml';
import { PREFIX } from './yamlSchema';

const never = (): boolean => false;

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
/** A byte outside ASCII, with as many continuation bytes as it announces. */
const UTF8_RUN = /[\xc2-\xdf][\x80-\xbf]?|[\xe0-\xef][\x80-\xbf]{0,2}|[\xf0-\xf4][\x80-\xbf]{0,3}|[\x80-\xff]/g;
const TIMESTAMP = /^\d{4}-\d\d?-\d\d?( \d\d?:\d\d?:\d\d?(\.\d+)?|[Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d))?$/;

const UTF8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Go writes one replacement character for each byte of a broken run, where TextDecoder writes one for the run. */
function decodedRun(run: string): string {
  const text = UTF8.decode(Uint8Array.from(run, (byte) => byte.charCodeAt(0)));
  return text.includes('\ufffd') && run !== '\xef\xbf\xbd' ? '\ufffd'.repeat(run.length) : text;
}

function resolveBinary(source: string): string | typeof NOT_RESOLVED {
  const base64 = source.replace(/[\r\n]/g, '');
  return base64.length % 4 === 0 && BASE64.test(base64) ? atob(base64).replace(UTF8_RUN, decodedRun) : NOT_RESOLVED;
}

/** `!!binary` gives the decoded text, and `!!timestamp` the text as written. */
export const TEXT_TAGS = [
  defineScalarTag(`${PREFIX}binary`, { identify: never, resolve: resolveBinary }),
  defineScalarTag(`${PREFIX}timestamp`, {
    identify: never,
    resolve: (source) => (TIMESTAMP.test(source) ? source : NOT_RESOLVED),
  }),
];

/** kubectl passes over any tag on a list or mapping, and reads a scalar with an unknown tag as text. */
export const OTHER_TAGS = [
  defineScalarTag('', { matchByTagPrefix: true, identify: never, resolve: (source) => source }),
  { ...seqTag, tagName: '', matchByTagPrefix: true },
  { ...mapTag, tagName: '', matchByTagPrefix: true },
];
