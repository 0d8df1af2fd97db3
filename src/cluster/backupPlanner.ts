import { unknownAppliers } from '../core/findings/checks/reapplied';
import { withNeeds } from '../core/transfer/backupNeeds';
import { plainText } from '../core/util/prose';
import type { SourceCluster } from './reading';

/** Plans a move, and plans again with any Secrets and ConfigMaps that a backup needs and a move would leave. */
export const forBackup = ({ reader, planner }: SourceCluster): SourceCluster => ({
  reader,
  planner: {
    async plan(manifests, scope) {
      const first = await planner.plan(manifests, scope);
      const more = first.mutation?.failure ? undefined : withNeeds(manifests, first);
      const last = more ? await planner.plan(more, scope) : first;
      // Appliers do not matter to a backup. The assumptions are the first plan's, since the second takes its input for
      // a backup.
      const needless = new Set(unknownAppliers(first.review.context).map(({ text }) => plainText(text)));
      const assumptions = first.review.assumptions.filter(({ text }) => !needless.has(plainText(text)));
      return { ...last, review: { ...last.review, assumptions } };
    },
  },
});
