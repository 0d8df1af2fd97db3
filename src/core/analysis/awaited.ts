import type { Review } from '../findings/review';
import { listed, plainText, say } from '../util/prose';
import type { NamedInput } from '../workspace/settings';

/** Notes that some saved inputs are not loaded yet, so that a partial verdict does not pass for a full one. */
export function withAwaited(review: Review, awaited: readonly NamedInput[]): Review {
  if (awaited.length === 0) return review;
  const names = [...new Set(awaited.map(({ name, isTarget }) => (isTarget ? 'the target' : name)))];
  const doubt = `${plainText(listed(names, 3))} ${names.length > 1 ? 'are' : 'is'} not loaded again`;
  return {
    ...review,
    assumptions: [
      { text: say`${doubt.replace(/^the /, 'The ')}, so this is not the whole check.` },
      ...review.assumptions,
    ],
    remarks: [`This is not the whole check, since ${doubt}.`],
  };
}
