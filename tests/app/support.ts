import { readFileSync } from 'node:fs';
import { plainText } from '../../src/core/util/prose';
import { live } from '../support/builders';

export const cluster = (name) => live(`Cluster.cluster.x-k8s.io/fleet/${name}`, { version: 'v1beta1' });

export const inputOf = (name, content) => ({
  name,
  files: [{ path: name, blob: new Blob([content]), inFolder: false }],
});

/** Resolves once the plan is there. */
export async function load(tab, name, ...objects) {
  await tab.add([inputOf(name, JSON.stringify(objects))]);
  await tab.settled();
}

export const setFirst = (tab, kind) => tab.changeSettings({ order: { first: [{ kind }], last: [] } });

export const settingsOf = (tab) => tab.useWorkspace.getState().settings;
export const firstOf = (tab) => settingsOf(tab).order?.first.map(({ kind }) => kind);
export const inputNamesOf = (tab) => tab.useWorkspace.getState().inputs.map(({ name }) => name);
export const sessionOf = (tab) => tab.useSession.getState();
export const noticeOf = (tab) => sessionOf(tab).notice?.lines.map(plainText).join(' ');

export const example = (name) => inputOf(`${name}.yaml`, readFileSync(`src/app/inputs/examples/${name}.yaml`));

/** Resolves once the mutators have run too. */
export async function calm(tab) {
  do {
    await tab.ask((engine) => engine.findings(0));
    await tab.settled();
  } while (sessionOf(tab).view?.mutation?.isPending);
}

/** The commands that the findings on the screen offer. */
export async function offeredFixes(tab) {
  await calm(tab);
  const { findings } = await tab.engine.findings(0);
  return findings.flatMap(({ fixes }) => fixes).filter(({ commands }) => commands.length > 0);
}

/** A Cluster whose bootstrap config names a Secret that would stay behind, so that there is a fix to try. */
export function tenant(namespace, name = namespace) {
  const own = live(`Cluster.cluster.x-k8s.io/${namespace}/${name}`, { version: 'v1beta1' });
  const spec = { files: [{ contentFrom: { secret: { name: `key-of-${name}` } } }] };
  return [
    own,
    live(`KubeadmConfig.bootstrap.cluster.x-k8s.io/${namespace}/${name}`, { version: 'v1beta1', owners: [own], spec }),
    live(`Secret/${namespace}/key-of-${name}`),
  ];
}
