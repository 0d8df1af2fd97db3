// Why a round ends early.

import type { Mutation } from '../core/findings/afterMutators';
import type { Finding } from '../core/findings/finding';
import type { KubeObject } from '../core/kube/object';

/** An object has changed since the round read it. The message is a clause about the object. */
export class ConflictError extends Error {
  constructor(
    readonly object: KubeObject,
    reason: string,
  ) {
    super(reason);
  }
}

export class PreflightError extends Error {
  constructor(readonly findings: readonly Finding[]) {
    super('a check failed');
  }
}

/** A mutator or a plugin failed, so there is no plan. */
export class MutatorError extends Error {
  constructor(readonly mutation: Mutation) {
    super(mutation.failure?.message);
  }
}

/** Another run is at work, or has taken over. This one must not write again, not even to roll back. */
export class LockError extends Error {}
