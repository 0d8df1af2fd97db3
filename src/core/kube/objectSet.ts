// A Set or a Map of 100,000 objects is slow, from cache misses and garbage. These classes look up the objects of one
// inventory by index instead, and also keep insertion order.

import type { KubeObject } from './object';

export class ObjectSet {
  private readonly byIndex: (KubeObject | undefined)[];
  private readonly inOrder: KubeObject[] = [];

  /** `count` is the number of objects in the inventory. */
  constructor(count: number, objects: Iterable<KubeObject> = []) {
    this.byIndex = new Array(count);
    for (const object of objects) this.add(object);
  }

  get size(): number {
    return this.inOrder.length;
  }

  /** A loop over this list also reaches objects that are added during the loop. */
  get objects(): readonly KubeObject[] {
    return this.inOrder;
  }

  has(object: KubeObject): boolean {
    return this.byIndex[object.index] === object;
  }

  add(object: KubeObject): void {
    if (this.has(object)) return;
    this.byIndex[object.index] = object;
    this.inOrder.push(object);
  }
}

export class ObjectMap<Value> {
  private readonly members: ObjectSet;
  private readonly values: (Value | undefined)[];

  constructor(count: number) {
    this.members = new ObjectSet(count);
    this.values = new Array(count);
  }

  get size(): number {
    return this.members.size;
  }

  get objects(): readonly KubeObject[] {
    return this.members.objects;
  }

  has(object: KubeObject): boolean {
    return this.members.has(object);
  }

  get(object: KubeObject): Value | undefined {
    return this.members.has(object) ? this.values[object.index] : undefined;
  }

  set(object: KubeObject, value: Value): void {
    this.members.add(object);
    this.values[object.index] = value;
  }
}
