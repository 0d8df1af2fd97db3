import { readdirSync, readFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import { describe, expect, it } from 'vitest';
import { PROVIDER_FILES } from '../../../src/core/providers/builtIn';
import { kindsIn, REFERENCES } from '../../../src/core/providers/format';
import { readReferences } from '../../../src/core/workspace/references';
import { analysisOf, report } from '../../support/planning';

const FOLDER = 'src/core/providers';
const NAMES = readdirSync(FOLDER).filter((name) => name.endsWith('.yaml'));

describe.each(NAMES)('%s', (name) => {
  it('is a References file that says where it was read', () => {
    const { fault, files } = readReferences(readFileSync(`${FOLDER}/${name}`, 'utf8'));
    expect(fault).toBeUndefined();
    const [file] = files;
    expect(PROVIDER_FILES).toContainEqual(file);
    expect(file.name).toBeTruthy();
    expect(file.sources.length).toBeGreaterThan(0);
    const listing = readFileSync('docs/providers.md', 'utf8')
      .split('\n')
      .find((line) => line.split('|')[1]?.trim() === file.name);
    for (const { commit } of file.sources) {
      expect(commit).toMatch(/^[\da-f]{40}$/);
      expect(listing).toContain(commit.slice(0, 7));
    }
    // Without either, a kind outside Cluster API's groups would be taken as unseen by accident.
    const undecided = kindsIn(file).filter(
      ([kind, { crd, partial }]) => !crd && !partial && !file.controller && !kind.endsWith('cluster.x-k8s.io'),
    );
    expect(undecided).toEqual([]);
  });

  it('gives its fixture the fates that the fixture states', () => {
    const text = readFileSync(`tests/fixtures/providers/${name}`, 'utf8');
    const result = report(text, { namespace: 'fleet' });
    const { objects } = analysisOf(text).input.inventory;
    const marked = (...fates) =>
      objects
        .filter(({ annotations }) => fates.includes(annotations['test/expect']))
        .map(({ id }) => id)
        .sort();
    const alarms = result.findings.filter(({ severity, code }) => severity !== 'note' && code !== 'hosted-part');
    expect(result.problems).toEqual([]);
    expect(result.verdict.unknownKinds).toBeUndefined();
    expect(result.notMoved.map(({ id }) => id).sort()).toEqual(marked('left-behind', 'stays'));
    expect([...new Set(alarms.map(({ object }) => object))].sort()).toEqual(marked('left-behind'));
    expect(alarms.filter(({ inferred }) => inferred)).toEqual([]);
  });
});

it('publishes the format as a JSON Schema', async () => {
  const schema = { title: 'Move Order References', ...toJsonSchema(REFERENCES) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../../public/schema/references.json');
});
