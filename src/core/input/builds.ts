import type { Manifest } from '../kube/object';
import { append, groupBy, only, sortedBy } from '../util/collections';
import type { Duplicate } from './collect';
import type { Kustomization } from './kustomization';
import { folderOf, foldersAbove, normalised } from './paths';

/** The kustomizations of an input, and which files they would build together. */
export class Builds {
  readonly patches: ReadonlySet<string>;
  readonly inputs: ReadonlySet<string>;
  private readonly byFolder: ReadonlyMap<string, Kustomization>;
  /** The kustomizations that list each file or folder as a resource. */
  private readonly users = new Map<string, Kustomization[]>();
  /** The cluster folders that `flux bootstrap` made. Flux builds each as if it had a kustomization. */
  private readonly clusters: ReadonlySet<string>;
  private readonly tops = new Map<Kustomization, Kustomization>();

  constructor(all: readonly Kustomization[]) {
    this.byFolder = new Map(all.map((one) => [one.folder, one]));
    for (const one of this.byFolder.values()) for (const path of new Set(one.resources)) append(this.users, path, one);
    this.patches = new Set(all.flatMap(({ patches }) => patches));
    this.inputs = new Set(all.flatMap(({ inputs }) => inputs));
    const syncs = [...this.users.keys()].filter((path) => /(^|\/)gotk-sync\.yaml$/.test(path));
    this.clusters = new Set(syncs.map((path) => folderOf(folderOf(path))));
  }

  isResource(path: string): boolean {
    return this.users.has(path);
  }

  /** Whether building could give anything but these files as they are. */
  differFrom(files: ReadonlySet<string>): boolean {
    return (
      [...this.byFolder.values()].some(({ changesObjects }) => changesObjects) ||
      [...this.users.keys()].some((path) => !files.has(path) && !this.byFolder.has(path))
    );
  }

  /** The folders that no other kustomization includes. Those that build on a base come first. */
  overlays(): string[] {
    const all = [...this.byFolder.values()];
    const outermost = all.filter(({ folder, isComponent }) => !isComponent && !this.users.has(folder));
    const hasBase = ({ resources }: Kustomization): boolean => resources.some((path) => this.byFolder.has(path));
    return sortedBy(outermost.length > 0 ? outermost : all, (one) => `${hasBase(one) ? 0 : 1}${one.folder}`).map(
      ({ folder }) => folder,
    );
  }

  /** The duplicates without the copies that belong to separate builds, and so never meet. */
  clashesAmong(duplicates: readonly Duplicate[]): Duplicate[] {
    return duplicates.flatMap((duplicate) => {
      const { kept, others } = duplicate;
      const byBuild = groupBy<string | undefined, Manifest>([kept, ...others], ({ file }) => this.buildOf(file));
      if (byBuild.has(undefined)) return [duplicate];
      const clashing = [...byBuild.values()].filter(({ length }) => length > 1).flat();
      return clashing.length > 0 ? [{ kept, others: clashing.filter((copy) => copy !== kept) }] : [];
    });
  }

  /** A key shared by files that are built together without being renamed. Undefined outside Kustomize. */
  private buildOf(file: string): string | undefined {
    const path = normalised(file);
    const users = this.users.get(path);
    const user = users && only(users);
    if (users) return user ? this.topOf(user).folder : path;
    // Its kustomization leaves it out, so no build has it.
    if (this.byFolder.has(folderOf(path))) return path;
    return foldersAbove(path).find((folder) => this.clusters.has(folder));
  }

  private topOf(start: Kustomization): Kustomization {
    const chain = new Set([start]);
    let top = start;
    while (!top.renames && !this.tops.has(top)) {
      const user = only(this.users.get(top.folder) ?? []);
      if (!user || chain.has(user)) break;
      chain.add(user);
      top = user;
    }
    top = this.tops.get(top) ?? top;
    for (const one of chain) this.tops.set(one, top);
    return top;
  }
}
