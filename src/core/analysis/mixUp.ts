import { filesOfTwoClusters } from '../findings/checks/misreading';
import type { Prose } from '../util/prose';
import type { Analysis } from './analysis';

/** The inputs do not agree with what they are given as, so the user has to say which cluster is which. */
export interface MixUp {
  title: Prose;
  message: Prose;
  advice: Prose;
  /** Each names the inputs that are then the target. None if one input holds both clusters. */
  answers: { label: string; targetIds: string[] }[];
}

export function mixUpIn({ input, review, target }: Analysis): MixUp | undefined {
  const [first] = review.findings;
  if (!first) return undefined;
  const { title, message, advice = [] } = first;
  if (first.isSwapped)
    return { title, message, advice, answers: [{ label: 'Swap them', targetIds: input.inputs.map(({ id }) => id) }] };
  const files = filesOfTwoClusters(review.context);
  if (!files) return undefined;
  const holding = (file: string): string[] =>
    [...input.readings].flatMap(([id, own]) =>
      own.some(({ manifests }) => manifests.some((one) => one.file === file)) ? id : [],
    );
  const answers = files.map((file) => ({ label: `${file} is the target`, targetIds: holding(file) }));
  const areApart = new Set(answers.flatMap(({ targetIds }) => targetIds)).size > 1;
  return { title, message, advice, answers: areApart && !target ? answers : [] };
}
