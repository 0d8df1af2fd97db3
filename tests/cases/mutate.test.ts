import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pipelineText } from '../core/mutate/support';
import { caseFolders, caseJson, casePath, describeCases } from '../support/cases';
import { moveorder } from '../support/cli';
import { laneIds } from '../support/planning';
import { scratchFolder } from '../support/scratch';

describeCases('real backups', () => {
  it.each(caseFolders('move', 'live'))(
    'live/%s plans the same in a new namespace, with status saved and a marker added',
    (name) => {
      const { namespace, groups } = caseJson('move', 'live', name, 'expected.json');
      const folder = scratchFolder({
        'steps.yaml': pipelineText([{ renameNamespace: { from: namespace, to: 'renamed' } }, { copyStatus: {} }]),
        mark: '#!/bin/sh\ncat\necho "marked: true"\n',
      });
      const [steps, plugin, out] = ['steps.yaml', 'mark', 'out'].map((file) => join(folder, file));
      chmodSync(plugin, 0o755);
      const backup = casePath('move', 'live', name, 'to-directory');
      const { status, stderr } = moveorder([
        'mutate',
        backup,
        '--mutators',
        steps,
        '--resource-mutator-plugin',
        plugin,
        '--to-directory',
        out,
      ]);
      expect([status, /^(error|warning|note)/m.test(stderr)]).toEqual([0, false]);

      const [before, after] = [backup, out].map((path) => JSON.parse(moveorder(['plan', path, '-o', 'json']).stdout));
      const moved = (id) => id.replace(`/${namespace}/`, '/renamed/');
      expect(laneIds(after).map((lane) => lane.sort())).toEqual(groups.map((group) => group.map(moved).sort()));
      expect(after.findings.map(({ code, object }) => [code, object])).toEqual(
        before.findings.map(({ code, object }) => [code, moved(object)]),
      );
      for (const file of readdirSync(out)) {
        const text = readFileSync(join(out, file), 'utf8');
        expect(text).not.toMatch(new RegExp(`amespace\\\\?":\\\\?"${namespace}\\\\?"`));
        const { marked, status: state = {}, metadata } = JSON.parse(text);
        expect([marked, JSON.parse(metadata.annotations?.['moveorder/status'] ?? '{}')]).toEqual([true, state]);
      }
    },
  );
});
