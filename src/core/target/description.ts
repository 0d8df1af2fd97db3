import type { Assumed } from '../clusterctl/assumed';
import type { MoveMark } from '../clusterctl/marks';
import type { StrategyName } from '../lanes/options';
import type { PresetName } from '../order/presetNames';

/** The flags that name the user's own files, quoted for a shell. A command has a stand-in for each that is absent. */
export interface OwnFiles {
  /** The kubeconfigs and contexts of both clusters. */
  clusters?: string;
  order?: string;
  references?: string;
  mutators?: string;
}

/** Every command, link and picture of a move is made from this, so that they all agree. */
export interface MoveDescription {
  /** Empty means all. Like the lanes, it is absent while there is no input to decide it. */
  namespace: string | undefined;
  /** Absent means all. */
  clusters: readonly string[] | undefined;
  /** How many Clusters move at a time. */
  batchSize: number | undefined;
  /** A new namespace that is not the work of the mutators. */
  toNamespace: string | undefined;
  /** The new namespace, whatever the cause. */
  landing: string | undefined;
  lanes: StrategyName | undefined;
  /** Absent where the rules are the user's own. */
  preset: PresetName | undefined;
  /** The origin is a backup folder. */
  isBackup: boolean;
  hasReferences: boolean;
  hasMutators: boolean;
  assumed: Assumed;
  /** The names of the placeholders that were given a value. */
  variables: readonly string[];
  own: OwnFiles;
  /** Set for an unfinished move that Move Order began. It decides the namespaces and the Clusters. */
  mark?: MoveMark;
}

/** An unfinished move has to end as it began, whatever has been chosen since. */
export function asMarked(move: MoveDescription, mark: MoveMark | undefined): MoveDescription {
  if (!mark || mark.kind) return move;
  return { ...move, namespace: mark.namespace, clusters: mark.clusters, toNamespace: mark.toNamespace, mark };
}
