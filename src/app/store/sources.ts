import type { Settings } from '../../view/types';
import { type Source, type SourceFile, useWorkspace } from './workspace';

export { DUMP_COMMAND } from '../../core/clusterctl/dump';

export type NewSource = Omit<Source, 'id'>;

let lastId = 0;

function withId(source: NewSource): Source {
  return { ...source, id: String(++lastId) };
}

/** A second "dump.yaml" becomes "dump.yaml (2)", so that a problem names one file. */
function withFreeName(source: NewSource, others: readonly NewSource[]): NewSource {
  let { name } = source;
  for (let copy = 2; others.some((other) => other.name === name); copy++) name = `${source.name} (${copy})`;
  const renamed = (path: string): string =>
    path.startsWith(source.name) ? name + path.slice(source.name.length) : path;
  return { ...source, name, files: source.files.map((file) => ({ ...file, path: renamed(file.path) })) };
}

export function textSource(name: string, text: string): NewSource {
  return { name, files: [{ path: name, blob: new Blob([text]), inFolder: false }] };
}

export function cutDownSource(name: string, workspace: Blob): Source {
  return withId({ name, files: [{ path: name, blob: workspace, inFolder: false }], isCutDown: true });
}

/** Choices about one cluster make no sense for the next. The rules do. */
export function withoutClusterChoices(settings: Settings): Settings {
  return { ...settings, namespace: undefined, assumed: {}, variables: undefined, tried: undefined };
}

/** One undo step, however many there are. */
export function addSources(added: readonly NewSource[]): void {
  const sources = [...useWorkspace.getState().sources];
  for (const source of added) sources.push(withId(withFreeName(source, sources)));
  useWorkspace.setState({ sources });
}

export function removeSources(ids: readonly string[]): void {
  useWorkspace.setState(({ sources, settings }) => {
    const left = sources.filter(({ id }) => !ids.includes(id));
    return { sources: left, settings: left.length > 0 ? settings : withoutClusterChoices(settings) };
  });
}

/** Takes sources out again. One that is an edit of an earlier source gives way to that. */
export function withdrawSources(withdrawn: readonly Source[], earlier: readonly Source[]): void {
  useWorkspace.setState(({ sources }) => ({
    sources: sources.flatMap((source) =>
      withdrawn.includes(source) ? earlier.filter(({ name }) => name === source.name) : source,
    ),
  }));
}

export function replaceFile(sourceId: string, path: string, text: string): void {
  const edited = (file: SourceFile): SourceFile => (file.path === path ? { ...file, blob: new Blob([text]) } : file);
  useWorkspace.setState(({ sources }) => ({
    sources: sources.map((source) =>
      source.id === sourceId ? withId({ ...source, files: source.files.map(edited), isOnlyHere: true }) : source,
    ),
  }));
}
