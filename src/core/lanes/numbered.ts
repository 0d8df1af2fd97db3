import type { KubeObject } from '../kube/object';
import type { Lane } from './assignment';

/** Lanes titled "Group 1", "Group 2" and so on, from each object's number (from 0, without gaps). */
export function numberedLanes(
  word: string,
  objects: readonly KubeObject[],
  numbers: Pick<ReadonlyMap<KubeObject, number>, 'get'>,
): Lane[] {
  const members: KubeObject[][] = [];
  for (const object of objects) {
    const number = numbers.get(object);
    if (number === undefined) continue;
    members[number] ??= [];
    members[number].push(object);
  }
  return members.map((lane, number) => ({ name: `${word} ${number + 1}`, members: lane }));
}
