import { filesOfTwoClusters } from '../findings/checks/misreading';
import type { Prose } from '../util/prose';
import type { Analysis } from './analysis';

/** The source and the target look swapped or mixed, so the user has to say which is which. */
export interface MixUp {
  title: Prose;
  message: Prose;
  advice: Prose;
  /** Each answer lists the inputs that become the target. Empty if one input holds both clusters. */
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
