// Finds mutator results that an API server refuses whatever the kind's schema says.

import { NAMESPACE, SECRET } from '../kube/kinds';
import { LABEL_VALUE, METADATA_KEY, NAMESPACE_NAME, OBJECT_NAME } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { isMapping, type Json, valueAt } from '../util/json';
import { say } from '../util/prose';
import { type Finding, findingOn } from './finding';

/** API groups that accept nearly any name. */
const FREE_NAMES = ['rbac.authorization.k8s.io', 'certificates.k8s.io', 'apiregistration.k8s.io'];
const BASE64 = /^[A-Za-z\d+/\r\n]*={0,2}[\r\n]*$/;

/** The faults, by field. No value is quoted, since a filter may have taken it from a Secret. */
function faultsIn({ groupKind, group, namespace, name, generated, body }: KubeObject): Map<string, string> {
  const faults = new Map<string, string>();
  const check = (path: string[], faultOf: (key: string, text: string) => string | false): void => {
    const entries = valueAt(body, ...path);
    for (const [key, value] of Object.entries<Json>(isMapping(entries) ? entries : {})) {
      const fault = typeof value === 'string' ? faultOf(key, value) : value !== null && 'that is not text';
      if (fault) faults.set(`${path.join('.')}["${key}"]`, `a value in ${path.join('.')} ${fault}`);
    }
  };
  const badKey = (key: string): string | false => !METADATA_KEY.test(key) && 'whose key is not valid';
  if (namespace && !NAMESPACE_NAME.test(namespace)) faults.set('metadata.namespace', 'a namespace that is not valid');
  const nameForm = groupKind === NAMESPACE ? NAMESPACE_NAME : OBJECT_NAME;
  if (!generated && !FREE_NAMES.includes(group) && !nameForm.test(name))
    faults.set('metadata.name', 'a name that is not valid');
  check(['metadata', 'labels'], (key, text) => badKey(key) || (!LABEL_VALUE.test(text) && 'that a label cannot have'));
  check(['metadata', 'annotations'], (key) => badKey(key.toLowerCase()));
  if (groupKind === SECRET) check(['data'], (_, text) => !BASE64.test(text) && 'that is not base64');
  if (groupKind === 'ConfigMap') check(['data'], () => false);
  return faults;
}

/** Skips faults that the original already had, such as a template's placeholder. */
export function refusedResults(results: ReadonlyMap<KubeObject, KubeObject>): Finding[] {
  return [...results].flatMap(([object, result]) => {
    const faults = object === result ? [] : [...faultsIn(result)];
    const earlier = faults.length > 0 ? faultsIn(object) : undefined;
    return faults
      .filter(([field]) => !earlier?.has(field))
      .map(
        ([field, fault]): Finding =>
          findingOn(object, 'not-restorable', {
            cause: `mutators: ${fault}`,
            title: say`The mutators write ${fault}`,
            message: say`The API server would refuse ${object}. After the mutators it has ${fault}, at ${{ code: field }}.`,
            advice: say`Change the step that writes it. Text that looks like a number needs quotes, and names are in lower case.`,
          }),
      );
  });
}
