// Whatever is on the screen, its commands and its link are of the same move.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { verify } from '../../src/cli/check';
import { analysisOfFlags } from '../../src/cli/comparing';
import { moveClusters } from '../../src/cli/move/command';
import { taskOf } from '../../src/cli/move/flags';
import { restoreBackup } from '../../src/cli/move/restore';
import { showPlan } from '../../src/cli/plan';
import { objectsForTarget } from '../../src/core/analysis/mutation';
import { parseWorkspace, received } from '../../src/core/analysis/sharing';
import { reportOf } from '../../src/core/export/report';
import { Engine } from '../../src/view/engine';
import { clusterctlWrites } from '../cluster/model/clusterctl';
import { World } from '../cluster/model/world';
import { read } from '../support/planning';
import { scratchFolder } from '../support/scratch';

const step = (type, fields) => ({ type, with: fields, enabled: true });
const RENAME = step('renameNamespace', { from: 'fleet', to: 'prod' });
const LABEL = step('setLabel', { key: 'moved', value: 'yes' });
const EDIT = { ...step('setField', { path: 'spec.failureDomain', value: 'two' }), selector: { kind: 'Machine' } };
const BREAK = { ...step('setField', { path: 'metadata.name', value: 'same' }), selector: { kind: 'Secret' } };

/** Each has the files of a source, perhaps a target's dump, the settings that it calls for, and the task of its marks. */
const SCENES = [];

async function addScene(world, { landing = 'fleet', source, ...rest } = {}) {
  const files = source ?? { 'source.json': await world.dump('source') };
  SCENES.push({ files, target: await world.dump('target', landing), ...rest });
}

beforeAll(async () => {
  const fresh = new World();
  const before = { 'source.json': await fresh.dump('source') };
  const folder = new Map();
  await addScene(fresh);
  await fresh.run('start', { folder });
  SCENES.push({ files: before }, { files: Object.fromEntries(folder) });
  for (const task of [{}, { clusters: ['a'], toNamespace: 'prod' }, { clusters: ['c'], steps: [RENAME] }]) {
    const landing = task.clusters ? 'prod' : 'fleet';
    for (const stop of ['target POST Machine', 'source DELETE machines']) {
      const world = new World();
      world.meddle = () => (world.writes.some((one) => one.startsWith(stop)) ? 'kill before' : undefined);
      expect(await world.run('start', task)).toBe('killed');
      await addScene(world, { landing, task });
    }
    const world = new World();
    await world.run('start', task);
    await addScene(world, { landing, source: before, settings: { moment: 'after' } });
  }
  for (const count of [14, 34]) {
    const world = new World();
    for (const [, write] of clusterctlWrites(world).slice(0, count)) write();
    await addScene(world);
    // The same, had a plugin renamed the namespace.
    const { files, target } = SCENES.at(-1);
    SCENES.push({ files, target: target.replaceAll(/\bfleet\b/g, 'prod'), settings: { mutators: [RENAME] } });
  }
}, 120_000);

const maybe = (...values) => fc.constantFrom(undefined, ...values);
const choices = fc.record({
  namespace: maybe('fleet', ''),
  clusters: maybe(['a'], ['a', 'c']),
  preset: maybe(undefined, 'clusterctl', 'velero'),
  lanes: maybe('move'),
  order: maybe({ first: [{ kind: 'Secret' }], last: [{ kind: 'Machine' }] }),
  mutators: maybe([RENAME], [LABEL], [EDIT], [BREAK, RENAME], [{ ...RENAME, enabled: false }]),
  references: maybe([{ apiVersion: 'moveorder/v1', kind: 'References', kinds: { 'Account.example.com': null } }]),
  assumed: fc.constantFrom({}, { providerNamespaces: ['infra'] }, { predictOwners: false }),
});

async function screenOf({ files, target, settings }, chosen) {
  const engine = new Engine();
  engine.addInput(
    'source',
    Object.entries(files).map(([name, text]) => read(text, name, true)),
  );
  if (target) engine.addInput('target', [read(target, 'target.json')]);
  const targetIds = target ? ['target'] : [];
  const request = { inputIds: ['source', ...targetIds], targetIds, settings: { ...chosen, ...settings }, unfolded: [] };
  if (engine.update(request).mutation) await engine.runMutators(() => ({ close() {} }));
  return { engine, view: engine.update(request) };
}

const RUNS_PER_SCENE = Number(process.env.RUNS ?? 2);

async function forAnyScreen(check, more = fc.constant({})) {
  for (const [seed, scene] of SCENES.entries()) {
    const holds = async (chosen, added) => check(await screenOf(scene, { ...chosen, ...added }), scene);
    await fc.assert(fc.asyncProperty(choices, more, holds), { seed, numRuns: RUNS_PER_SCENE });
  }
}

function gistOf(analysis) {
  const { verdict, lanes, findings } = reportOf(analysis);
  const alarms = findings.filter(({ severity }) => severity !== 'note').map(({ message }) => message);
  return { status: verdict.status, alarms, lanes };
}

const sentBy = (analysis) => objectsForTarget(analysis).map((one) => (analysis.mutation?.results.get(one) ?? one).id);

/** The flags as the real command parses them. It does nothing with them. */
async function flagsOf(line, paths) {
  const [, name, ...words] = line.split(' ').map((word) => paths[word] ?? word);
  const command = [showPlan, verify, moveClusters, restoreBackup].find((one) => one.name() === name);
  await command
    .exitOverride()
    .action(() => {})
    .parseAsync(words, { from: 'user' });
  return { ...command.opts() };
}

it('prints commands that give the plan on the screen', async () => {
  const ran = new Set();
  await forAnyScreen(async ({ engine, view }, { files, target = '', task }) => {
    const { analysis } = engine;
    const { mutators = [], references = [] } = analysis.settings;
    const source = scratchFolder(files);
    const paths = { PATH: source, backup: source };
    const folder = scratchFolder();
    for (const [name, text] of Object.entries({
      TARGET: target,
      'kindorder.yaml': engine.exportText('kindorder'),
      'references.yaml': engine.writeReferences(references),
      'mutators.yaml': engine.writePipeline(mutators),
      'steps.yaml': engine.writePipeline(task?.steps ?? []),
    })) {
      paths[name] = join(folder, name);
      writeFileSync(paths[name], text);
    }
    const run = async (line, more) => {
      ran.add(line.match(/--resume|--rollback/)?.[0] ?? line.split(' ')[1]);
      const flags = await flagsOf(line, paths);
      return { flags, again: await analysisOfFlags([source], { ...flags, ...more }, view.target?.moment ?? 'before') };
    };

    const { command } = engine.previewExport('kindorder');
    expect(gistOf((await run(command)).again), command).toEqual(gistOf(analysis));

    // A live move reads both clusters itself, and has no other lanes.
    const live = { lanes: 'move', ...(target && { target: [paths.TARGET] }) };
    const start = engine.startCommand({})?.text;
    if (start && view.namespace) {
      const { again } = await run(start, start.includes(' move --kubeconfig') && live);
      expect([gistOf(again).lanes, sentBy(again)], start).toEqual([gistOf(analysis).lanes, sentBy(analysis)]);
      expect(engine.exportText('runbook')).toContain(start);
    }

    const ends = view.target?.emergency && view.namespace ? engine.findings(0).findings[0].fixes : [];
    for (const line of ends.flatMap(({ commands }) => commands).filter((one) => one.startsWith('moveorder move'))) {
      const { flags, again } = await run(line, live);
      if (task) {
        const { clusters, toNamespace, mutators: names } = await taskOf(flags, 'fleet', 1);
        expect([clusters, toNamespace, names], line).toEqual([
          task.clusters,
          task.toNamespace,
          task.steps && ['steps.yaml'],
        ]);
      }
      // Beside other mutators than the first run's, the screen cannot tell where the objects are.
      const planOf = (one) => (task?.steps ? one.planned.map(({ id }) => id) : gistOf(one).lanes);
      expect(planOf(again), line).toEqual(planOf(analysis));
    }
  });
  expect([...ran].sort()).toEqual(['--resume', '--rollback', 'move', 'plan', 'restore', 'verify']);
});

const onlyInTheApp = fc.record({ awaited: maybe([{ name: 'new.json', isTarget: true }], [{ name: 'more.json' }]) });

it("gives a link's receiver the sender's verdict, or says that it differs", async () => {
  const told = new Set();
  await forAnyScreen(async ({ engine }) => {
    const theirs = received(parseWorkspace(engine.workspaceText(true)));
    const isTold = theirs.settings.sendersVerdict !== undefined;
    told.add(isTold);
    const { awaited } = engine.analysis.settings;
    expect(reportOf(theirs).verdict.summary.includes('not loaded again')).toBe(awaited !== undefined);
    const [sent, seen] = [engine.analysis, theirs].map(gistOf);
    if (isTold) expect(seen).not.toEqual(sent);
    else expect(seen).toEqual(sent);
    expect((await engine.share(true)).receiversVerdict !== undefined).toBe(isTold);
  }, onlyInTheApp);
  expect(told.size).toBe(2);
});
