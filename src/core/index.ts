// The front door: all that the command line may use of the core. The package exports the part in ./library.

export { type Analysis, analyse } from './analysis/analysis';
export { exportView, render } from './analysis/exports';
export { type Input, readInput } from './analysis/input';
export { changedIn, isSound, mutate, resultsOf, transformsFor, withMutation } from './analysis/mutation';
export { printFindings, printPlan, printSnapshot } from './analysis/print';
export { linkToSettings } from './analysis/sharing';
export { backupFiles, restoreCaveats } from './export/backup';
export { FORMAT_NAMES, FORMATS, type FormatName } from './export/formats';
export type { Mutation } from './findings/afterMutators';
export type { Finding } from './findings/finding';
export { groupFindings, objectsOf } from './findings/groups';
export { assumptionOfUnbuilt } from './findings/unbuilt';
export type { RawFile } from './input/files';
export { MAX_BYTES, OverLimit, TOO_LARGE } from './input/limits';
export { groupSkipped } from './input/skipped';
export type { KubeObject } from './kube/object';
export { writeYaml, writeYamlDocuments } from './kube/yaml';
export { STRATEGY_NAMES, type StrategyName } from './lanes/options';
export { diffOf } from './mutate/diff';
export { readPipeline } from './mutate/document';
export type { RunJq } from './mutate/jq';
export { JqHost } from './mutate/jqHost';
export { readPluginOutput } from './mutate/pluginOutput';
export type { Transform, TransformError } from './mutate/transform';
export { importOrder } from './order/import';
export type { KindOrder } from './order/kindOrder';
export { PRESET_NAMES, type PresetName } from './order/presets';
export type { References } from './providers/format';
export {
  describeEnd,
  describeIntent,
  describeNothingLeft,
  describeStep,
  describeStop,
  stepTable,
} from './transfer/describe';
export { itemsOf, omissionsOf, type TransferItem } from './transfer/items';
export { planRestore, type RestorePlan } from './transfer/restore';
export { isArrival, type TransferStep } from './transfer/steps';
export type { Target } from './transfer/target';
export { findingsForRestore, inputWarnings } from './transfer/warnings';
export { readReferences } from './workspace/references';
