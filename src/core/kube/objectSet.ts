// A Set or a Map of 100,000 objects misses the processor's cache at each look-up, and leaves garbage as it grows.
// These find an object of one inventory by its index, and keep the order of insertion as those do.

import type { KubeObject } from './object';

export class ObjectSet {
  private readonly byIndex: (KubeObject | undefined)[];
  private readonly inOrder: KubeObject[] = [];

  /** `count` is the inventory's. */
  constructor(count: number, objects: Iterable<KubeObject> = []) {
    this.byIndex = new Array(count);
    for (const object of objects) this.add(object);
  }

  get size(): number {
    return this.inOrder.length;
  }

  /** What is added while this is walked is reached too. */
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
