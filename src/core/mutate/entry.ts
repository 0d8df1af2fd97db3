import type { Path } from '../kube/yamlLines';
import { type Invalid, isInvalid, readEntry, writeEntry } from '../order/document';
import { isMapping, type Json, type Mapping } from '../util/json';
import { parsePath } from './fields';
import { type Action, type MutatorStep, STEP_FORMS, STEP_TYPES, type StepType } from './step';

const NAMESPACE = /^[a-z\d]([-a-z\d]{0,61}[a-z\d])?$/;
const NAME = '[A-Za-z\\d]([-\\w.]{0,61}[A-Za-z\\d])?';
const KEY = new RegExp(`^([a-z\\d][-a-z\\d.]{0,252}/)?${NAME}$`);
const LABEL_VALUE = new RegExp(`^(${NAME})?$`);
const OPERATIONS = new Map([
  ['add', 'value'],
  ['replace', 'value'],
  ['test', 'value'],
  ['remove', 'path'],
  ['move', 'from'],
  ['copy', 'from'],
]);

/** The API server would refuse what these refuse, but only halfway through a restore. */
function faultInField(type: StepType, key: string, value: Json | undefined): string | undefined {
  if (value === undefined) return type === 'copyStatus' ? undefined : `Expected "${key}".`;
  if (type === 'setField' && key === 'value') return undefined;
  if (typeof value !== 'string') return `Expected ${key} to be text; put it in quotes.`;
  if (key === 'to' && !NAMESPACE.test(value))
    return 'A namespace is up to 63 lower-case letters, digits and inner dashes.';
  if (key === 'from' && !value) return 'Expected the namespace to rename.';
  if (key === 'path' && !parsePath(value))
    return 'Expected a path such as spec.files[0].path or metadata.labels["a.b/c"].';
  if ((key === 'key' || key === 'annotation') && !type.startsWith('remove') && !KEY.test(value))
    return 'Expected a key such as name or example.com/name.';
  return type === 'setLabel' && key === 'value' && !LABEL_VALUE.test(value)
    ? "A label's value is up to 63 letters, digits and inner dashes, dots or underscores."
    : undefined;
}

function faultInOperation(operation: Json): string | undefined {
  const needed = isMapping(operation) ? OPERATIONS.get(String(operation.op)) : undefined;
  if (!isMapping(operation) || !needed)
    return `Expected an operation whose op is one of ${[...OPERATIONS.keys()].join(', ')}.`;
  if (!(needed in operation)) return `Expected "${needed}" in this operation.`;
  const pointers = needed === 'from' ? [operation.path, operation.from] : [operation.path];
  return pointers.every((pointer) => typeof pointer === 'string' && pointer.startsWith('/'))
    ? undefined
    : 'Expected a path such as /spec/paused.';
}

function faultInArguments(type: StepType, given: Json): Invalid | undefined {
  const invalid = (message: string | undefined, ...path: Path): Invalid | undefined =>
    message ? { path: [type, ...path], message } : undefined;
  if (type === 'jq')
    return invalid(typeof given === 'string' && given.trim() ? undefined : 'Expected a jq filter, as text.');
  if (type === 'jsonPatch') {
    if (!Array.isArray(given)) return invalid('Expected a list of operations, such as {op: remove, path: /status}.');
    return given.map((operation, at) => invalid(faultInOperation(operation), at)).find(Boolean);
  }
  if (type === 'mergePatch')
    return invalid(isMapping(given) ? undefined : 'Expected a mapping, such as {spec: {paused: true}}.');
  const keys = STEP_FORMS[type].fields.map(({ key }) => key);
  const unknown = isMapping(given) ? Object.keys(given).find((key) => !keys.includes(key)) : '';
  if (!isMapping(given) || unknown !== undefined)
    return invalid(`Expected a mapping with ${keys.join(' and ')}.`, unknown ?? '');
  return keys.map((key) => invalid(faultInField(type, key, given[key]), key)).find(Boolean);
}

/** One entry of `steps`. The paths of its faults start inside it. */
export function readStep(entry: Json): MutatorStep | Invalid {
  const { selector: selectorEntry = null, enabled = true, ...rest } = isMapping(entry) ? entry : {};
  const [key, ...more] = Object.keys(rest);
  const type = STEP_TYPES.find((known) => known === key);
  if (!type || more.length > 0) {
    return {
      path: [(type ? more[0] : key) ?? ''],
      message: `Expected a step: just one of ${STEP_TYPES.join(', ')}, and perhaps selector and enabled.`,
    };
  }
  if (typeof enabled !== 'boolean') return { path: ['enabled'], message: 'Expected enabled to be true or false.' };
  const given = rest[type] ?? (type === 'copyStatus' ? {} : null);
  const fault = faultInArguments(type, given);
  if (fault) return fault;
  const selector = selectorEntry === null ? undefined : readEntry(selectorEntry, ['selector']);
  if (selector && isInvalid(selector)) return selector;
  return { ...({ type, with: given } as Action), ...(selector && { selector }), enabled };
}

export function writeStep({ type, with: given, selector, enabled }: MutatorStep): Mapping {
  return { [type]: given, ...(selector && { selector: writeEntry(selector) }), ...(!enabled && { enabled }) };
}
