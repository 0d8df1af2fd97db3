import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { describe, expect, it } from 'vitest';
import { combine } from '../../../src/core/analysis/input';
import { readFiles } from '../../../src/core/input/files';
import { MAX_BYTES, MAX_OBJECTS } from '../../../src/core/input/limits';
import { read } from '../../support/planning';

const object = (name, rest) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'ns', uid: name },
  ...rest,
});
const json = (...args) => JSON.stringify(object(...args));
const raw = (path, content) => {
  const bytes = typeof content === 'string' ? strToU8(content) : content;
  return { path, inFolder: false, size: bytes.length, bytes: async () => bytes };
};
const zip = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
const tar = (files) =>
  packTar(Object.entries(files).map(([name, body]) => ({ header: { name, size: strToU8(body).length }, body })));

async function outline(...files) {
  const readings = await readFiles(files);
  return readings.flatMap(({ manifests, problems, skipped }) => [
    ...manifests.map(({ name, file }) => `${name} from ${file}`),
    ...problems.map(({ file, line, message }) => `${file}:${line}: ${message}`),
    ...skipped.map(({ file }) => `skipped ${file}`),
  ]);
}

describe('an archive', () => {
  const long = `${'deep/'.repeat(30)}b.json`;
  const FILES = {
    [long]: json('b'),
    '../../a.yaml': json('a'),
    'README.md': '# x',
    '__MACOSX/._a.yaml': '\0',
    '.git/x.json': '{',
  };

  it.each([
    ['zip', async () => zip(FILES)],
    ['tar', () => tar(FILES)],
    ['tar.gz', async () => gzipSync(await tar(FILES))],
  ])('%s is read like a folder, whatever it is called', async (_, pack) => {
    expect(await outline(raw('in', await pack()))).toEqual([
      'a from in/../../a.yaml',
      'skipped in/README.md',
      `b from in/${long}`,
    ]);
  });

  it.each([
    ['a changed byte that still parses', 0, (bytes) => bytes.write('x', bytes.indexOf('"name":"b"') + 8)],
    ['a wrong checksum', 6, (bytes) => bytes.writeUInt32LE(1, bytes.lastIndexOf('b.json') - 30)],
    ['data that does not inflate', 6, (bytes) => bytes.writeUInt8(0xff, bytes.indexOf('b.json') + 6)],
  ])('that is a zip with %s loses only that entry', async (_, level, damage) => {
    const entries = ['a', 'b', 'c'].map((name) => [`${name}.json`, strToU8(json(name))]);
    const bytes = Buffer.from(zipSync(Object.fromEntries(entries), { level }));
    damage(bytes);
    expect(await outline(raw('in', bytes))).toEqual([
      'a from in/a.json',
      'in/b.json:1: Cannot be read: it is damaged or encrypted in the zip, as its CRC-32 does not match.',
      'c from in/c.json',
    ]);
  });

  it('may be one gzipped file, in UTF-16', async () => {
    expect(await outline(raw('dump.gz', gzipSync(Buffer.from(`\ufeff${json('a')}\r\n`, 'utf16le'))))).toEqual([
      'a from dump.gz',
    ]);
  });

  it('of a backup is still a backup', async () => {
    const [{ manifests }] = await readFiles([raw('b.zip', zip({ 'backup/ConfigMap_ns_a.yaml': json('a') }))]);
    expect(manifests[0].inBackup).toBe(true);
  });

  it("of Velero's gives each object once, in its preferred version", async () => {
    const folder = 'resources/configmaps';
    const files = {
      'metadata/version': '1',
      [`${folder}/namespaces/ns/a.json`]: json('a'),
      [`${folder}/v1-preferredversion/namespaces/ns/a.json`]: json('a'),
      [`${folder}/v1beta1/namespaces/ns/b.json`]: json('b'),
      [`${folder}/v2-preferredversion/namespaces/ns/b.json`]: json('b'),
    };
    expect(await outline(raw('v', gzipSync(await tar(files))))).toEqual([
      'skipped v/metadata/version',
      `a from v/${folder}/namespaces/ns/a.json`,
      `b from v/${folder}/v2-preferredversion/namespaces/ns/b.json`,
    ]);
  });

  it.each([
    ['zip', async () => zip(FILES).slice(0, 100)],
    ['tar', async () => (await tar({ 'a.yaml': json('a').padEnd(2000) })).slice(0, 900)],
    ['gzip', async () => gzipSync(json('a')).subarray(0, 30)],
  ])('that is a %s cut short is reported, and the next file loads', async (_, pack) => {
    expect(await outline(raw('in', await pack()), raw('ok', json('ok')))).toEqual([
      'in:1: Cannot be read: the archive is damaged, cut short or encrypted.',
      'ok from ok',
    ]);
  });
});

describe('a limit refuses one file, and keeps those before it', () => {
  const refusal = async (file) => {
    const [first, ...rest] = await outline(raw('ok', json('ok')), file);
    expect([first, rest.length]).toEqual(['ok from ok', 1]);
    return rest[0];
  };

  it('for a file of over 500 MB, unopened', async () => {
    const bytes = () => expect.unreachable();
    expect(await refusal({ path: 'big', inFolder: false, size: MAX_BYTES + 1, bytes })).toContain(
      'big:1: Cannot be read: the input would pass the limit of 500 MB',
    );
  });

  it('for a gzip bomb', async () => {
    const member = gzipSync(Buffer.alloc(10_000_000));
    expect(await refusal(raw('bomb', Buffer.concat(Array(60).fill(member))))).toContain('500 MB');
  });

  it('for a zip that announces too much', async () => {
    const bytes = Buffer.from(zipSync({ 'a.yaml': strToU8(json('a')) }, { level: 0 }));
    bytes.writeUInt32LE(MAX_BYTES + 1, bytes.indexOf('PK\x01\x02') + 24);
    expect(await refusal(raw('bomb', bytes))).toContain('500 MB');
  });

  it.each([
    ['documents', 'a: 1\n---\n'.repeat(MAX_OBJECTS)],
    ['List items', `apiVersion: v1\nkind: List\nitems:\n${'- a: 1\n'.repeat(MAX_OBJECTS)}`],
    ['JSON lines', '{}\n'.repeat(MAX_OBJECTS)],
    ['JSON items', `[${Array(MAX_OBJECTS).fill('{}')}]`],
  ])('for too many %s', async (_, text) => {
    expect(await refusal(raw('many', text))).toContain('250,000 objects');
  });

  it('for a source that takes the total past the limit', () => {
    const reading = read(json('a'), 'second');
    const input = combine(
      new Map([
        ['1', [read(json('ok'))]],
        ['2', [{ ...reading, manifests: Array(MAX_OBJECTS).fill(reading.manifests[0]) }]],
      ]),
    );
    expect([input.inventory.objects.length, input.problems]).toEqual([
      1,
      [{ file: 'second', line: 1, message: expect.stringContaining('250,000') }],
    ]);
  });
});

describe('nesting', () => {
  const nested = (depth) => `${'['.repeat(depth - 1)}1${']'.repeat(depth - 1)}`;

  it.each([
    ['YAML', (depth) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nx: ${nested(depth)}`],
    ['block YAML', (depth) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nx:\n${'- '.repeat(depth - 1)}1`],
    ['JSON', (depth) => json('a', { x: 'HERE' }).replace('"HERE"', nested(depth))],
  ])('of %s may be 100 deep, and is refused when deeper', (_, make) => {
    expect(read(make(100)).problems).toEqual([]);
    for (const depth of [102, 200_000]) {
      const { manifests, problems } = read(`${make(depth)}\n---\n${json('b')}`);
      expect([manifests.map(({ name }) => name), problems.map(({ message }) => message)]).toEqual([
        ['b'],
        ['Cannot be parsed: it is nested more than 100 levels deep.'],
      ]);
    }
  });
});

describe('a List too large to parse whole', () => {
  const items = Array.from({ length: 1500 }, (_, at) => object(`n${at}`, { data: { pad: 'x'.repeat(1500) } }));
  const asJson = JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }, null, 1);
  const asYaml = `apiVersion: v1\nitems:\n${items.map((item) => `- ${JSON.stringify(item)}\n`).join('')}kind: List\n`;

  it.each([
    ['JSON', asJson],
    ['YAML', asYaml],
  ])('in %s loses only a broken item, keeps long integers, and reports progress', async (_, text) => {
    const edited = text
      .replace(/"name": ?"n7"/, '"name": ]["n7"')
      .replace(/"uid": ?"n9"/, '$&, "big": 9007199254740993');
    const shares = [];
    const [{ manifests, problems }] = await readFiles([raw('dump', edited.replace('][', '@@'))], ({ share }) =>
      shares.push(share),
    );
    expect([manifests.length, problems.length]).toEqual([1499, 1]);
    expect(edited.split('\n')[problems[0].line - 1]).toContain('"n7"');
    expect(manifests[8].body.metadata.big).toBe(9007199254740993n);
    expect([shares.length > 5, shares.toSorted((a, b) => a - b)]).toEqual([true, shares]);
  });

  it.each([
    ['JSON', asJson],
    ['YAML', asYaml],
  ])('in %s is reported when it is cut short', (_, text) => {
    const { manifests, problems } = read(text.slice(0, -3000));
    expect([manifests.length > 1490, problems.at(-1).message]).toEqual([true, expect.stringContaining('cut short')]);
  });
});
