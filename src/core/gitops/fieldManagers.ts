import type { Manifest } from '../kube/object';
import { type Json, listAt, textAt, valueAt } from '../util/json';

const entriesOf = ({ body }: Manifest): Json[] =>
  listAt(body, 'metadata', 'managedFields').filter((entry) => !textAt(entry, 'subresource'));

/** Who has written the object itself, as opposed to its status. */
export const writersOf = (object: Manifest): string[] => entriesOf(object).map((entry) => textAt(entry, 'manager'));

/** Who applies the object, or created it. Only its creator owns the spec as a whole. */
export function authorsOf(object: Manifest): string[] {
  const isAuthor = (entry: Json): boolean =>
    textAt(entry, 'operation') === 'Apply' ||
    (valueAt(entry, 'fieldsV1')
      ? valueAt(entry, 'fieldsV1', 'f:spec', '.') !== undefined
      : // Nearly every controller is built under this name.
        textAt(entry, 'manager') !== 'manager');
  return entriesOf(object)
    .filter(isAuthor)
    .map((entry) => textAt(entry, 'manager'));
}

const ENTRY = 'metadata.managedFields[]';
export const FIELD_MANAGER_NAMES = ['manager', 'operation', 'subresource'].map((key) => `${ENTRY}.${key}`);
export const FIELD_MANAGER_SIGNS = [`${ENTRY}.fieldsV1`, `${ENTRY}.fieldsV1["f:spec"]["."]`];
