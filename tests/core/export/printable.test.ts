import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { render } from '../../../src/core/analysis/exports';
import { checkPlan, printPlan } from '../../../src/core/analysis/print';
import { backupFiles } from '../../../src/core/export/backup';
import { FORMAT_NAMES } from '../../../src/core/export/formats';
import { shellWord } from '../../../src/core/util/shell';
import { analysisOf, read } from '../../support/planning';
import { cluster, configMap, secret, widget } from '../findings/support';

const NAME = "x\u001b[2J\u0007\r\n\t\u007f\u009b\u202e\u2028'\\n%sy";
const RAW = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u;

const a = cluster();
const order = { first: [{ kind: NAME }], last: [], tieBreak: 'flux' };
const objects = [
  a,
  widget(NAME),
  secret(NAME, { owners: [a, widget(NAME)] }),
  configMap(NAME, { owners: [a], data: { '\u202e': 'a\n\u2066b\n' } }),
];
const analysis = analysisOf(objects, { order });

describe('no control character of a name is passed on', () => {
  it.each(FORMAT_NAMES)('by the export %s', (format) => {
    expect(render(format, analysis).text()).not.toMatch(RAW);
  });

  it('by what the commands print or write', () => {
    const texts = [
      ...['table', 'json', 'markdown'].map((output) => printPlan(analysis, output)),
      checkPlan(analysis, 'table').text,
      printPlan(analysis, { page: '</body>' }),
      ...[...backupFiles(analysis.planned)].flat(),
    ];
    for (const text of texts) expect(text).not.toMatch(RAW);
  });
});

it('keeps the values in JSON and YAML', () => {
  expect(JSON.parse(printPlan(analysis, 'json')).findings[0].object).toBe(`Secret/fleet/${NAME}`);
  const written = read(render('manifests', analysis).text()).manifests.find(({ kind }) => kind === 'ConfigMap');
  expect([written.name, written.body.data]).toEqual([NAME, objects[3].data]);
});

it('gives a shell the name itself, or else no shorter one', () => {
  const heard = (text) => execFileSync('sh', ['-c', `printf %s ${shellWord(text)}`], { encoding: 'utf8' });
  expect(shellWord(NAME)).toMatch(/^[ -~]+$/);
  expect([NAME, 'login\n', 'log\0in'].map(heard)).toEqual([NAME, 'login\\x0a', 'log\\x00in']);
});
