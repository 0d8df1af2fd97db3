import { listAt, textAt, valueAt } from '../util/json';
import { groupKindOf, type Manifest } from './object';

export const kindDefinedBy = ({ body }: Manifest): string =>
  groupKindOf(textAt(body, 'spec', 'group'), textAt(body, 'spec', 'names', 'kind'));

export const storageVersionOf = (crd: Manifest | undefined): string | undefined =>
  textAt(
    listAt(crd?.body, 'spec', 'versions').find((one) => valueAt(one, 'storage') === true),
    'name',
  ) || undefined;

/** Undefined if the CRD is absent, or does not list its versions. */
export function servedVersionsOf(crd: Manifest | undefined): string[] | undefined {
  const versions = listAt(crd?.body, 'spec', 'versions');
  const served = versions.filter((one) => valueAt(one, 'served') !== false);
  return versions.length > 0 ? served.map((one) => textAt(one, 'name')) : undefined;
}

/** Whether an API version came after another: `v1alpha4`, `v1beta1`, `v1`, `v2alpha1`. */
export function isLaterVersion(one: string, other: string): boolean {
  const keyOf = (version: string): string => version.replace(/^v\d+$/, '$&z');
  return keyOf(one).localeCompare(keyOf(other), 'en', { numeric: true }) > 0;
}
