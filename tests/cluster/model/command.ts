// What the command line does with its flags, for clients that lead to the model.
import { backup, move, restore } from '../../../src/cluster';
import { ClusterReader } from '../../../src/cluster/reader';
import { analyse } from '../../../src/core/analysis/analysis';
import { combine } from '../../../src/core/analysis/input';
import { LivePlanner } from '../../../src/core/analysis/live';
import { mutate, transformsFor, withMutation } from '../../../src/core/analysis/mutation';
import { catalogueOf } from '../../../src/core/graph/catalogue';
import { plainText } from '../../../src/core/util/prose';
import { read } from '../../support/planning';

export const readerOf = (client) => new ClusterReader(client, catalogueOf(), () => {});

function transformsOf({ steps = [] }, analysis, to) {
  const renaming = to ? [{ type: 'renameNamespace', with: { from: 'fleet', to } }] : [];
  return transformsFor(
    [...steps, ...renaming].map((step) => ({ ...step, enabled: true })),
    analysis,
  );
}

/**
 * `flags.folder` is a Map that a backup fills, and `flags.backup` one to restore. `flags.steps` are mutators. Gives the
 * outcome, with the errors' codes and all that was said.
 */
export async function command(clients, intent, flags, listener) {
  const settings = { preset: 'clusterctl', namespace: 'fleet', order: flags.order, assumed: {} };
  const mutators = flags.steps && { mutators: ['steps.yaml'], mutatorDigest: JSON.stringify(flags.steps) };
  const task = { namespace: 'fleet', ignore: [], concurrency: 1, keepPaused: false, intent, ...flags, ...mutators };
  const [codes, said] = [new Set(), []];
  const host = {
    confirm: async () => true,
    stop: new AbortController().signal,
    listener(event) {
      for (const { severity, code, message } of event.findings ?? []) {
        if (severity === 'error') codes.add(code);
        if (severity !== 'note') said.push(`${severity} ${code}: ${plainText(message)}`);
      }
      if (event.message ?? event.text)
        said.push(`${event.type} ${event.object?.id ?? ''}: ${event.message ?? event.text}`);
      listener(event);
    },
  };
  const planner = new LivePlanner({ settings, transformsFor: async (...given) => transformsOf(flags, ...given) });
  const source = { reader: readerOf(clients.source), planner };
  const target = { name: 'target', reader: readerOf(clients.target) };
  const write = (files) => files.forEach((text, name) => void flags.folder.set(name, text));
  const restored = async () => {
    const input = combine(new Map([['backup', Array.from(flags.backup, ([name, text]) => read(text, name))]]));
    const analysis = analyse(input, { ...settings, clusters: flags.clusters });
    return withMutation(analysis, await mutate(analysis, transformsOf(flags, analysis, flags.toNamespace)));
  };
  const outcome = await (flags.backup
    ? restore(await restored(), target, task, host)
    : flags.folder
      ? backup(source, { name: 'folder', write }, task, host)
      : move(source, target, task, host));
  return { ...outcome, codes: [...codes], said: [...said, outcome.message].join('\n') };
}
