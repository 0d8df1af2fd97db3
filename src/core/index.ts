// The front door: what the commands do with the core. The npm package has its own entry, in ./library.

// Reading manifests, flags and the user's own files

export { CHOICES } from './analysis/choices';
export { loadFiles, readOrder } from './analysis/loading';
export { hostPresets, listPresets } from './analysis/presetFolder';
export { readPipe } from './input/pipe';
export { UNFINISHED } from './input/read';
export { parseLabelSelector } from './kube/labelSelector';
export { readPipeline } from './mutate/document';
export { readReferences } from './workspace/references';

// Planning, from files or during a live move

export { LivePlanner } from './analysis/live';
export { planAndCompare } from './analysis/planAndCompare';
export { prepareRestore } from './analysis/restore';

// Running mutators

export { transformsFor } from './analysis/mutation';
export { troubleLines } from './analysis/notes';
export { askPlugin } from './analysis/plugin';
export { JqHost } from './mutate/jqHost';

// Making a command's result

export { checkPlan, printPlan } from './analysis/print';
export { linkToSettings } from './analysis/sharing';
export { exportPlan, mutateManifests } from './analysis/written';

// Reporting the events of a move, a restore or a backup

export { describeRun, reportFindings } from './analysis/runReport';
export { describeStep } from './transfer/describe';

// Types

export type { Analysis } from './analysis/analysis';
export type { Input } from './analysis/input';
export type { Loaded } from './analysis/loading';
export type { PresetFile } from './analysis/presetFolder';
export type { Unrestorable } from './analysis/restore';
export type { FormatName } from './export/formats';
export type { Mutation } from './findings/afterMutators';
export type { Finding } from './findings/finding';
export type { RawFile } from './input/files';
export type { Threads } from './input/pool';
export type { KubeObject } from './kube/object';
export type { RunJq } from './mutate/jq';
export type { MutatorStep } from './mutate/step';
export type { Transform, TransformError } from './mutate/transform';
export type { CrdLabels, References } from './providers/format';
export type { Moment } from './target/comparison';
export type { News, Sighting } from './target/sighting';
export type { Phase, Round } from './transfer/round';
export type { Step } from './transfer/steps';
export type { PresetSettings } from './workspace/presetFile';
export type { Settings } from './workspace/settings';
