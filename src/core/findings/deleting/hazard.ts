import type { KubeObject } from '../../kube/object';
import { type Finding, findingOn } from '../finding';
import type { Misorder } from '../hazards/places';
import type { Timeline } from './timeline';

/** `from` is deleted too early, and `to` is what would have to go before it. */
export interface DeletionHazard extends Misorder {
  /** One finding for each object that hangs or is refused. */
  findings(): readonly Finding[];
}

export const deletionFinding = (
  object: KubeObject,
  { severity, cause, related, title, message, advice, hazard }: Omit<Finding, 'code' | 'object' | 'chain'>,
): Finding =>
  findingOn(object, 'order-hazard', {
    severity,
    related,
    chain: related.filter((one) => one !== object).map((one) => [one, object]),
    cause,
    title,
    message,
    hazard,
    advice,
  });

export interface DeletionRisk {
  hazardIn(timeline: Timeline): DeletionHazard | undefined;
}
