import { expect, it } from 'vitest';
import { reportOf } from '../../src/core/export/report';
import { caseBackup, caseFolders, caseInput, caseJson, caseText, describeCases } from '../support/cases';
import { analysisOf, keptIds, laneIds, report } from '../support/planning';

const groupsOf = (result) => laneIds(result).map((lane) => lane.toSorted());

describeCases('the groups that real clusterctl gave', () => {
  for (const family of ['upstream', 'random', 'edge', 'live']) {
    it.each(caseFolders('move', family))(`${family}/%s`, (name) => {
      const expected = caseJson('move', family, name, 'expected.json');
      const analysis = analysisOf(caseInput('move', family, name), {
        preset: 'clusterctl',
        namespace: expected.namespace,
      });
      const result = reportOf({ ...analysis, ...analysis.input });
      expect(result.problems).toEqual([]);
      expect(groupsOf(result)).toEqual(expected.groups);
      expect(keptIds(result).sort()).toEqual(expected.keptInSource);
      expect(result.notMoved.map(({ id }) => id).sort()).toEqual(
        expected.notMoved.filter((id) => !id.startsWith('Provider.')),
      );
      expect([...analysis.assignment.move.blocked.keys()].map(({ id }) => id).sort()).toEqual(expected.blocked ?? []);
    });
  }

  for (const name of caseFolders('move', 'live')) {
    const expected = caseJson('move', 'live', name, 'expected.json');

    it(`live/${name} needs no flags`, () => {
      const result = report(caseInput('move', 'live', name));
      expect(groupsOf(result)).toEqual(expected.groups);
      // Only kinds that were invented for a case can be unknown.
      const invented = result.verdict.unknownKinds ?? [];
      expect(invented.filter((kind) => !kind.endsWith('.example.com'))).toEqual([]);
      expect(result.assumptions).toHaveLength(Math.sign(invented.length));
    });

    it(`the backup of live/${name} gives the groups of its dump`, () => {
      const result = report(caseBackup(name));
      expect(groupsOf(result)).toEqual(expected.groups);
      expect(keptIds(result).sort()).toEqual(expected.keptInSource);
      expect(result.notMoved).toEqual([]);
    });
  }

  it.each(['plain-cluster', 'clusterclass-two-clusters'])(
    'the template of live/%s is predicted into its real groups',
    (name) => {
      const real = caseJson('move', 'live', name, 'expected.json').groups;
      const result = report(caseText('move', 'live', name, 'template.yaml'));
      expect(result.notMoved.filter(({ id }) => !id.startsWith('Namespace/'))).toEqual([]);
      for (const [index, group] of laneIds(result).entries())
        expect(real[index]).toEqual(expect.arrayContaining(group));
    },
  );
});
