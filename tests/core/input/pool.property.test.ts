import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { answerTo, valuesInBatch } from '../../../src/core/input/batch';
import { LARGE_INPUT, readFiles } from '../../../src/core/input/files';
import { OverLimit } from '../../../src/core/input/limits';
import { Pool } from '../../../src/core/input/pool';
import { readFile, readFileWith, UNFINISHED } from '../../../src/core/input/read';
import { Irregular } from '../../../src/core/input/stream/listForm';
import { streamList } from '../../../src/core/input/stream/streamList';
import { writeYaml, writeYamlDocuments } from '../../../src/core/kube/yaml';
import { writeJson } from '../../../src/core/util/jsonText';
import { data, seeded } from '../../support/arbitraries';

/** Workers of different speeds, so that answers arrive out of order. They fail after `failsAfter` batches. */
function fakeThreads(cores, failsAfter = Number.POSITIVE_INFINITY) {
  const threads = {
    cores,
    started: 0,
    running: 0,
    answered: 0,
    start(onAnswer, onFailure) {
      const schedule = threads.started++ % 2 ? queueMicrotask : setImmediate;
      const answer = (batch) => (threads.answered++ < failsAfter ? onAnswer(answerTo(batch)) : onFailure());
      threads.running++;
      return { post: (batch) => schedule(() => answer(batch)), terminate: () => threads.running-- };
    },
  };
  return threads;
}

const object = (spec, at, padding = 50_000) => ({
  apiVersion: 'v1',
  kind: 'Thing',
  metadata: { name: `n${at}`, uid: `u${at}` },
  padding: 'x'.repeat(padding),
  spec,
});
const listOf = (items) => ({ apiVersion: 'v1', items, kind: 'List' });

const ODD = [JSON.parse('{"__proto__": {"a": 1}}'), 2n ** 63n - 1n, 'é\n{{ a }}'];
const specs = fc.array(fc.oneof(data, fc.constantFrom(...ODD)), { minLength: 1, maxLength: 9 });

/** A change near the start of a line, since most of a text is padding. */
const damageOf = (...insertions) =>
  fc.option(fc.tuple(fc.nat(), fc.nat(12), fc.nat(4), fc.constantFrom(...insertions)), { freq: 3 });

function damaged(text, damage) {
  if (!damage) return text;
  const [line, column, length, inserted] = damage;
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  const at = breaks[line % breaks.length] + column;
  return text.slice(0, at) + (inserted === 'CUT' ? '' : inserted + text.slice(at + length));
}

async function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** `size` decides whether it counts as large. */
function raw(text, size) {
  const bytes = new TextEncoder().encode(text);
  return { path: 'dump', inFolder: false, size: size ?? bytes.length, bytes: async () => bytes };
}

describe('a pool', () => {
  it('changes no object, problem, line, refusal or step of progress', async () => {
    const outcome = async (read, room) => {
      const progress = [];
      const reading = await read({ room, onProgress: (...step) => progress.push(step) }).catch((error) => error);
      expect(reading instanceof Error).toBe(reading instanceof OverLimit);
      return { reading, progress };
    };
    const print = fc.constantFrom(writeYamlDocuments, (items) => writeYaml(listOf(items)));
    const texts = fc
      .tuple(fc.array(fc.tuple(specs, print), { minLength: 1, maxLength: 2 }), damageOf('"', '\n- ', '[', '*a', 'CUT'))
      .map(([parts, damage]) =>
        damaged(parts.map(([some, write]) => write(some.map((spec, at) => object(spec, at)))).join('---\n'), damage),
      );
    const threads = fc.tuple(fc.constantFrom(2, 3), fc.constantFrom(undefined, undefined, 1));
    await fc.assert(
      fc.asyncProperty(texts, threads, fc.constantFrom(100, 100, 5), async (text, [cores, failsAfter], room) => {
        const input = { path: 'dump.yaml', inFolder: false, text };
        const pool = new Pool(fakeThreads(cores, failsAfter));
        expect(await outcome((meter) => readFileWith(pool, input, meter), room)).toEqual(
          await outcome(async (meter) => readFile(input, {}, meter), room),
        );
      }),
      seeded(30),
    );
  });

  const text = writeYamlDocuments(Array.from({ length: 30 }, (_, at) => object(ODD[at % ODD.length], at)));

  it.each([
    ['a small input', 4, undefined, 0],
    ['one core', 1, LARGE_INPUT, 0],
    ['two cores', 2, LARGE_INPUT, 2],
    ['many cores', 64, LARGE_INPUT, 4],
  ])('starts as many workers as suit %s, and ends them', async (_, cores, size, started) => {
    const threads = fakeThreads(cores);
    const [{ manifests }] = await readFiles([raw(text, size)], undefined, threads);
    expect([threads.started, threads.running]).toEqual([started, 0]);
    expect(manifests.slice(0, 3).map(({ body }) => writeJson(body.spec))).toEqual(ODD.map(writeJson));
  });

  it.each(['a: -0.0', 'a: 1e300', 'a: 9007199254740993', 'a: &x [1]\nb: *x', 'a: ['])(
    'hands back %j unchanged',
    (batch) => {
      expect(valuesInBatch(batch, answerTo(batch))).toEqual(valuesInBatch(batch));
    },
  );

  it('writes no alias out', () => {
    expect([answerTo('a: &x b\nc: *x').json, answerTo('a: b && c *').json]).toEqual([undefined, '[{"a":"b && c *"}]']);
  });

  it('is done without where no worker can start', async () => {
    const start = () => {
      throw new Error('Refused');
    };
    const [{ manifests }] = await readFiles([raw(text, LARGE_INPUT)], undefined, { cores: 2, start });
    expect(manifests.length).toBe(30);
  });
});

describe('a List in chunks', () => {
  const indented = (items) =>
    JSON.stringify(listOf(items), (_, value) => (typeof value === 'bigint' ? `<${value}>` : value), 4).replace(
      /"<(-?\d+)>"/g,
      '$1',
    );
  const byLine = (items) => `{"apiVersion":"v1","kind":"List","items":[\n${items.map(writeJson).join(',\n')}\n]}\n`;
  const typed = (items) => indented(items.map(({ kind: _, ...rest }) => rest)).replace('"List"', '"ThingList"');
  const kindFirst = (items) =>
    typed(items)
      .replace('{', '{\n    "kind": "ThingList",')
      .replace(/,\s*"kind": "ThingList"\n/, '\n');
  const custom = (items) => indented(items).replace('"List"', '"ThingList"');
  const asYaml = (items) => `${writeYaml(listOf(items))}metadata:\n  resourceVersion: ""\n`;
  const onWindows = (write) => (items) => `\ufeff${write(items).replaceAll('\n', '\r\n')}`;

  const stream = (bytes, size, room) =>
    streamList({ path: 'dump', size: bytes.length, chunks: inChunks(bytes, size) }, { room }, new Pool(fakeThreads(2)));

  it.each([
    ['JSON', [indented, byLine, typed, kindFirst, custom, onWindows(indented)]],
    ['YAML', [asYaml, (items) => writeYaml(listOf(items)), onWindows(asYaml)]],
  ])('gives what the whole text gives, and is streamed unless it is damaged: %s', async (_, writers) => {
    // Only with the largest chunks are the objects padded, to fill several batches.
    const sizes = fc.oneof({ weight: 9, arbitrary: fc.integer({ min: 80, max: 900 }) }, fc.constant(20_000));
    const print = fc.constantFrom(...writers);
    const damage = damageOf(
      '',
      '"',
      '\n',
      ',',
      '{',
      ']',
      '\0',
      '"items": [],',
      '\n- ',
      '\n---\n',
      '\nkind: List\n',
      '\n\ufeff',
      '\r',
      '*a',
      '\n# a note\n',
      '\nError from server: no\n',
      'CUT',
    );
    await fc.assert(
      fc.asyncProperty(specs, print, damage, sizes, async (some, write, change, size) => {
        const sound = write(some.map((spec, at) => object(spec, at, size > 900 ? 50_000 : 0)));
        const whole = raw(damaged(sound, change), LARGE_INPUT);
        const bytes = await whole.bytes();
        const chunks = () => inChunks(bytes, size);
        expect(await readFiles([{ ...whole, chunks }], undefined, fakeThreads(2))).toEqual(await readFiles([whole]));
        if (!change && write !== typed) await stream(bytes, size, 9);
      }),
      seeded(150),
    );
  });

  it.each([indented, asYaml])('is streamed from chunks of any size, with each line right: %#', async (write) => {
    const text = write(Array.from({ length: 50 }, (_, at) => object(ODD[at % ODD.length], at)));
    const whole = raw(text);
    const bytes = await whole.bytes();
    const [expected] = await readFiles([whole]);
    for (const size of [7001, bytes.length]) expect(await stream(bytes, size, 50)).toEqual(expected);
  });

  it('is left to the general reader if it is too deep or too long', async () => {
    const deep = byLine([object('HERE', 0, 0)]).replace('"HERE"', '['.repeat(200) + ']'.repeat(200));
    await expect(stream(Buffer.from(deep), 100, 9)).rejects.toThrow(Irregular);
    await expect(stream(Buffer.from(byLine([object(1, 0), object(1, 1)])), 100, 1)).rejects.toThrow(Irregular);
  });

  const two = asYaml([object('FIRST', 0, 150_000), object('SECOND', 1, 0)]);

  it.each([
    ['is cut short', two.slice(0, two.indexOf('kind: List'))],
    ['ends in a no-break space', `${two}\xa0\n`],
    ['has another appended', two + two],
    ['has an error of kubectl in it', two.replace('kind: List', 'Error from server: forbidden\nkind: List')],
    ['has an alias to an earlier batch', two.replace('FIRST', '&shared 1').replace('SECOND', '*shared')],
    ['has a string that runs over an item', two.replace('FIRST', '"a').replace('SECOND', 'b"')],
    ['has a NUL in a comment', two.replace('SECOND', 'a # \0')],
  ])('is left to the general reader if it is YAML that %s', async (_, text) => {
    await expect(stream(Buffer.from(text), 1000, 9)).rejects.toThrow(Irregular);
  });

  it.each([byLine, asYaml])('is given up early if it is heading for the limit: %#', async (write) => {
    const bytes = Buffer.from(write(Array.from({ length: 200 }, (_, at) => object(1, at))));
    const onProgress = vi.fn();
    const file = { path: 'dump', size: bytes.length, chunks: inChunks(bytes, 60_000) };
    await expect(streamList(file, { room: 100, onProgress }, new Pool())).rejects.toThrow(Irregular);
    expect(Math.max(...onProgress.mock.calls.map(([share]) => share))).toBeLessThan(0.25);
  });

  it('is not read under the name that marks an unfinished backup', async () => {
    const chunks = () => inChunks(Buffer.from(two), 1000);
    const [reading] = await readFiles([{ ...raw(two, LARGE_INPUT), path: UNFINISHED, chunks }]);
    expect(reading).toMatchObject({ manifests: [], problems: [{ message: expect.stringContaining('not finished') }] });
  });

  it('is not read again after a failure of the disk, or after a bug', async () => {
    const whole = raw(byLine([object(1, 0)]), LARGE_INPUT);
    const bytes = await whole.bytes();
    async function* failing() {
      yield bytes.subarray(0, 100);
      throw new Error('EIO: i/o error, read');
    }
    const [{ problems }] = await readFiles([{ ...whole, chunks: failing }]);
    expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining('i/o error')]);
    const onProgress = vi.fn().mockImplementationOnce(() => undefined.bug);
    await expect(readFiles([{ ...whole, chunks: () => inChunks(bytes, 100) }], onProgress)).rejects.toThrow(TypeError);
  });
});
