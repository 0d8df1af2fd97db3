// What is wrong with a backup, whatever the target.

import { type Code, type Finding, findingOn } from '../findings/finding';
import { describesCluster } from '../graph/inventory';
import type { KubeObject } from '../kube/object';
import { plainText } from '../util/prose';
import { faultsIn, itemsOf } from './items';
import type { Observed } from './request';

/** Each line is a finding of its own, under one title. */
const unsound = (code: Code, title: string, cases: readonly (readonly [KubeObject, string])[]): Finding[] =>
  cases.map(([object, line]) => findingOn(object, code, { cause: title, title: [title], message: [line] }));

/** Reports the files and objects that a restore would skip, or that no target could accept. */
export function unsoundIn(reading: Observed): Finding[] {
  const { plan, review, input } = reading;
  const { graph, move, excluded } = plan.assignment;
  const { objects, hasUids } = graph.inventory;
  // A finding needs an object, so one about the whole input takes the first.
  const aboutInput = (lines: string[]): [KubeObject, string][] =>
    objects.slice(0, 1).flatMap((first) => lines.map((line): [KubeObject, string] => [first, line]));
  const skipped = excluded.filter(({ object }) => !move?.discovery.spared.has(object));
  const facts = move ? objects.filter((one) => describesCluster(one) && review.context.inBackup(one)) : [];
  const omissions = [
    ...unsound(
      'not-restorable',
      'These files were not read. Remove them, or name them *.yaml if they hold objects',
      aboutInput(input.skippedFiles.map(({ file, reason }) => `${file}: ${reason}`)),
    ),
    ...unsound('stranded', 'These objects would be skipped. Mend the backup, or take them out of it', [
      ...skipped.map(({ object, reason }) => [object, `${object.id}: ${plainText(reason())}`] as const),
      ...facts.map((object) => [object, `${object.id}: A move never carries this kind.`] as const),
    ]),
    ...unsound(
      'not-restorable',
      'This is not a backup',
      aboutInput(
        hasUids ? [] : ['No object in it has a uid. To create manifests in order, use "export --to manifests".'],
      ),
    ),
  ];
  return omissions.length > 0 ? omissions : faultsIn(itemsOf(reading, reading.mutation?.results));
}
