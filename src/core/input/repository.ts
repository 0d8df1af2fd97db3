// What a file is can depend on the files around it: a patch looks like a manifest, until a kustomization names it.

import { kindDefinedBy } from '../kube/crdVersions';
import { CRD } from '../kube/kinds';
import { splitGroupKind } from '../kube/object';
import { shellCommand } from '../util/shell';
import { UNRENDERED } from './advice';
import { Builds } from './builds';
import type { Duplicate } from './collect';
import { joinUnrendered, type Unrendered } from './needsRendering';
import { folderOf, foldersAbove, normalised } from './paths';
import { inAnyGroup, type Reading, skippedFile } from './read';

const PATCH = 'A Kustomize patch. It takes effect in the output of "kustomize build".';
const INPUT = 'A kustomization reads it. It takes effect in the output of "kustomize build".';

const pathOf = ({ source }: Reading): string => normalised(source?.file ?? '');

/** The files of all inputs, seen together. */
export class Repository {
  private readonly readings: readonly Reading[];
  private readonly builds: Builds;
  private readonly charts: ReadonlySet<string>;
  /** Kinds that the input shows to be objects, by having one or its CRD. */
  private readonly kinds = new Set<string>();
  /** clusterctl parses every file in the folder of a backup. */
  private readonly backups = new Set<string>();

  constructor(readings: readonly Reading[]) {
    this.readings = readings;
    this.builds = new Builds(readings.flatMap(({ source }) => source?.kustomization ?? []));
    this.charts = new Set(readings.filter(({ source }) => source?.isChart).map((one) => folderOf(pathOf(one))));
    if (!readings.some(({ source }) => source?.ifMeant)) return;
    for (const { manifests } of readings) {
      if (manifests[0]?.inBackup) this.backups.add(folderOf(manifests[0].file));
      for (const one of manifests) this.kinds.add(one.groupKind === CRD ? kindDefinedBy(one) : one.groupKind);
    }
    for (const groupKind of [...this.kinds]) this.kinds.add(inAnyGroup(splitGroupKind(groupKind).kind));
  }

  revised(reading: Reading): Reading {
    const { source, manifests, problems } = reading;
    if (!source || source.kustomization) return reading;
    const { file, ifMeant } = source;
    const path = pathOf(reading);
    const chart = this.chartOf(reading);
    if (chart !== undefined) {
      const command = shellCommand('helm', 'template', chart);
      return skippedFile(file, `Part of a Helm chart. Load the output of "${command}" instead.`);
    }
    const isResource = this.builds.isResource(path);
    if (!isResource && this.builds.inputs.has(path)) return skippedFile(file, INPUT);
    if (!isResource && this.builds.patches.has(path)) {
      // A patch may lack any field, but has to parse.
      const faults = source.isParsed ? [] : (ifMeant?.problems ?? problems);
      return faults.length > 0 ? { manifests: [], problems: faults, skipped: [] } : skippedFile(file, PATCH);
    }
    const isCorrupt = !source.isParsed && this.backups.has(folderOf(path));
    const isMeant = ifMeant && (isResource || isCorrupt || ifMeant.groupKinds.some((kind) => this.kinds.has(kind)));
    return isMeant ? { manifests, problems: ifMeant.problems, skipped: [] } : reading;
  }

  /** Finds the duplicates that really clash, and what needs rendering. `revised` holds the results of `revised()`. */
  judge(
    revised: readonly Reading[],
    all: readonly Duplicate[],
  ): { duplicates: Duplicate[]; needsRendering: Unrendered[] } {
    const { builds, readings } = this;
    const duplicates = builds.clashesAmong(all);
    const copies = (some: readonly Duplicate[]): number => some.reduce((sum, { others }) => sum + others.length, 0);
    const needsKustomize =
      copies(duplicates) < copies(all) ||
      revised.some(({ skipped }) => skipped.some(({ reason }) => reason === PATCH || reason === INPUT)) ||
      builds.differFrom(new Set(readings.map(pathOf)));
    const outermost = [...this.charts].filter((chart) => !foldersAbove(chart).some((one) => this.charts.has(one)));
    return {
      duplicates,
      needsRendering: joinUnrendered([
        { builder: 'kustomize', paths: needsKustomize ? builds.overlays() : [] },
        { builder: 'helm', paths: outermost },
        ...revised.flatMap(({ needsRendering = [] }) => needsRendering),
      ]),
    };
  }

  /** The outermost chart that this file is a template or settings of. A file without `{{` is a plain manifest. */
  private chartOf(reading: Reading): string | undefined {
    if (this.charts.size === 0) return undefined;
    const path = pathOf(reading);
    const charts = foldersAbove(path).filter((folder) => this.charts.has(folder));
    const [nearest] = charts;
    if (nearest === undefined) return undefined;
    const inner = nearest === '.' ? path : path.slice(nearest.length + 1);
    const isSkipped = reading.skipped.length > 0;
    const isPart = inner.startsWith('templates/')
      ? reading.source?.hasActions
      : !inner.startsWith('crds/') && (isSkipped || reading.problems.some(({ message }) => message === UNRENDERED));
    return isPart ? charts.at(-1) : undefined;
  }
}
