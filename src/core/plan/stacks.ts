import type { KubeObject } from '../kube/object';
import type { Sequence } from '../order/pins';

/** An unbroken run of objects of one kind that have the same reason to be where they are. */
export interface Stack {
  head: KubeObject;
  offset: number;
  count: number;
}

export function stacksOf(objects: Sequence, reasonOf: (object: KubeObject) => number | string): Stack[] {
  const stacks: Stack[] = [];
  let open: Stack | undefined;
  let offset = 0;
  for (const object of objects) {
    if (open && open.head.groupKind === object.groupKind && reasonOf(open.head) === reasonOf(object)) {
      open.count++;
    } else {
      open = { head: object, offset, count: 1 };
      stacks.push(open);
    }
    offset++;
  }
  return stacks;
}
