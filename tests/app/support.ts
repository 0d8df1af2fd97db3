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
