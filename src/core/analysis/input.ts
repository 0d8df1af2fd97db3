import { looksLikeMove } from '../clusterctl/labels';
import { catalogueOf } from '../graph/catalogue';
import { Inventory } from '../graph/inventory';
import { withTemplateNamespace } from '../input/clusterTemplate';
import { collect, type Duplicate, patched } from '../input/collect';
import type { RawFile } from '../input/files';
import { readFiles } from '../input/files';
import { MAX_OBJECTS, TOO_MANY } from '../input/limits';
import type { Unrendered } from '../input/needsRendering';
import type { Variable } from '../input/placeholders';
import type { Threads } from '../input/pool';
import { type Reading, readFile, type SkippedFile, unreadableFile } from '../input/read';
import { Repository } from '../input/repository';
import { groupSkipped, type SkippedGroup } from '../input/skipped';
import { isOfLaterVersion, recordsIn } from '../kube/dumpRecord';
import { fieldsAt } from '../kube/fieldPath';
import { NAMESPACE } from '../kube/kinds';
import { KNOWN_KINDS } from '../kube/knownKinds';
import { type KubeObject, OMITTED, type Problem, splitGroupKind } from '../kube/object';
import { hasOmissions, OMITTED_ANNOTATION } from '../kube/omitted';
import type { Patch } from '../kube/patch';
import { kindsIn, type References } from '../providers/format';
import { groupBy, lazy } from '../util/collections';
import { valueAt } from '../util/json';
import type { Settings } from '../workspace/settings';

const LISTED_PER_INPUT = 100;

export interface InputSummary {
  id: string;
  objects: number;
  /** Only the first few. */
  problems: Problem[];
  problemCount: number;
  skipped: SkippedGroup[];
  skippedCount: number;
}

export interface KindCount {
  kind: string;
  group: string;
  count: number;
}

/** Everything that depends on the objects alone. */
export interface Input {
  /** The parsed files by input id, before template values and patches are applied. */
  readings: ReadonlyMap<string, readonly Reading[]>;
  variables: Variable[];
  inventory: Inventory;
  duplicates: Duplicate[];
  needsRendering: Unrendered[];
  problems: Problem[];
  skippedFiles: SkippedFile[];
  inputs: InputSummary[];
  /** The loaded kinds, and then the other known ones. */
  kinds(): KindCount[];
  isApp: boolean;
  /** Some objects lack most of their fields, so no manifests may be written. */
  isCutDown: boolean;
  /** The input comes from a dump, which omits values, so no manifests may be written. */
  lacksValues: boolean;
  /** How many objects only describe the cluster, such as CRDs and Providers. */
  facts: number;
}

/** The settings that change the objects after they are read. */
export interface Revision extends Pick<Settings, 'variables' | 'references'> {
  patches?: readonly Patch[];
}

function kindsOf(inventory: Inventory): KindCount[] {
  const groupKinds = new Set([...inventory.groupKinds.sort(), ...[...KNOWN_KINDS.keys()].sort()]);
  return Array.from(groupKinds, (one) => ({ ...splitGroupKind(one), count: inventory.ofKind(one).length }));
}

export function combine(
  asRead: Input['readings'],
  { variables: values = {}, patches = [], references }: Revision = {},
): Input {
  const filled = (reading: Reading): Reading =>
    reading.template?.variables.some(({ name }) => Object.hasOwn(values, name))
      ? readFile(reading.template.file, values)
      : reading;
  const alone = Array.from(withinLimit(asRead), ([id, own]) => [id, own.map(filled)] as const);
  const repository = new Repository(alone.flatMap(([, own]) => own));
  const readingsById = new Map(alone.map(([id, own]) => [id, own.map((one) => repository.revised(one))]));
  const readings = [...readingsById.values()].flat();
  const { objects, duplicates } = patched(collect(readings.flatMap(withTemplateNamespace)), patches);
  const variables = readings.flatMap(({ template }) => template?.variables ?? []);
  const inventory = new Inventory(objects, catalogueOf(references));
  return {
    readings: asRead,
    variables: Array.from(groupBy(variables, ({ name }) => name).values(), ([first]) => first),
    inventory,
    ...repository.judge(readings, duplicates),
    problems: [...readings.flatMap(({ problems }) => problems), ...problemsOfDumps(inventory, references)],
    skippedFiles: readings.flatMap(({ skipped }) => skipped),
    inputs: Array.from(readingsById, ([id, own]) => summarise(id, own)),
    kinds: lazy(() => kindsOf(inventory)),
    isApp: objects.length > 0 && !looksLikeMove(inventory),
    isCutDown: objects.some(({ isCutDown }) => isCutDown),
    lacksValues:
      recordsIn(inventory.ofKind(NAMESPACE).filter(({ isCutDown }) => !isCutDown)).some(({ isWhole }) => !isWhole) ||
      objects.some((one) => !one.isCutDown && hasOmissions(one)),
    facts: objects.length - inventory.managed.length,
  };
}

/** The reference fields that a dump omitted because it was made without the user's References. */
function omittedReferences(object: KubeObject, { catalogue }: Inventory): string[] {
  return catalogue.of(object.groupKind).rows.flatMap(({ steps, rule }) =>
    fieldsAt(object.body, steps)
      .filter(({ value }) => (valueAt(value, rule.keys?.name ?? 'name') ?? value) === OMITTED)
      .map(({ path }) => path),
  );
}

/** Reports dumps from a later release, and dumps that omit a field which the user's References need. */
function problemsOfDumps(inventory: Inventory, files: readonly References[] = []): Problem[] {
  const later = inventory
    .ofKind(NAMESPACE)
    .filter(isOfLaterVersion)
    .map(({ file, line }) => ({ file, line, message: 'A later Move Order made this dump. Upgrade, or dump again.' }));
  const taught = new Set(files.flatMap(kindsIn).map(([groupKind]) => groupKind));
  const omitted = [...taught]
    .flatMap((groupKind) => inventory.ofKind(groupKind))
    .filter(({ annotations }) => OMITTED_ANNOTATION in annotations)
    .flatMap((object) =>
      omittedReferences(object, inventory).map((path) => ({
        file: object.file,
        line: object.line,
        message: `The dump omits ${path} of ${object.kind} ${object.name}, which your References name. Dump again with --references.`,
      })),
    );
  return [...later, ...omitted];
}

/** Refuses any input that would take the total past the object limit, and keeps the others. */
function withinLimit(asRead: Input['readings']): Input['readings'] {
  let room = MAX_OBJECTS;
  return new Map(
    Array.from(asRead, ([id, readings]) => {
      const count = readings.reduce((sum, { manifests }) => sum + manifests.length, 0);
      if (count > room)
        return [
          id,
          [unreadableFile(readings.find(({ manifests }) => manifests[0])?.manifests[0]?.file ?? '', TOO_MANY)],
        ];
      room -= count;
      return [id, readings];
    }),
  );
}

function summarise(id: string, readings: readonly Reading[]): InputSummary {
  const problems = readings.flatMap((reading) => reading.problems);
  const skipped = readings.flatMap((reading) => reading.skipped);
  return {
    id,
    objects: readings.reduce((sum, { manifests }) => sum + manifests.length, 0),
    problems: problems.slice(0, LISTED_PER_INPUT),
    problemCount: problems.length,
    skipped: groupSkipped(skipped).slice(0, LISTED_PER_INPUT),
    skippedCount: skipped.length,
  };
}

export async function readInput(files: readonly RawFile[], threads?: Threads): Promise<Input> {
  return combine(new Map([['files', await readFiles(files, undefined, threads)]]));
}
