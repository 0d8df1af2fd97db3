import { expect, it } from 'vitest';
import { valueAt } from '../../../src/core/util/json';

it.each(['constructor', 'toString', '__proto__'])('finds the key %s only where the data has it', (key) => {
  expect(valueAt({ a: {} }, 'a', key)).toBeUndefined();
  expect(valueAt(JSON.parse(`{"a": {"${key}": {"b": 1}}}`), 'a', key, 'b')).toBe(1);
});
