/** Remembers the result for the latest key, compared item by item with `===`. */
export class Memo<T> {
  private latest: { key: readonly unknown[]; value: T } | undefined;

  get(key: readonly unknown[], compute: () => T): T {
    if (!this.latest || key.some((part, index) => part !== this.latest?.key[index])) {
      this.latest = { key, value: compute() };
    }
    return this.latest.value;
  }
}
