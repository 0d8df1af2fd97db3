import type { KubeObject } from '../kube/object';
import type { Selector } from '../order/selector';
import type { Json } from '../util/json';

/** A step or a plugin, ready to run. */
export interface Transform {
  /** How a message names it: "step 2 (jq filter)". */
  label: string;
  selector?: Selector;
  /** The new body of each object, in the same order. */
  apply(objects: readonly KubeObject[]): Promise<Json[] | TransformError>;
}

/** Why a transform stopped, and on which object if one is to blame. */
export interface TransformError {
  object?: KubeObject;
  cause: string;
  /** What the program wrote to standard error. */
  detail?: string;
}
