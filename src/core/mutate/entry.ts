import * as v from 'valibot';
import { type Invalid, invalidBy, isInvalid, readEntry, writeEntry } from '../order/document';
import { isMapping, type Json, type Mapping } from '../util/json';
import { ARGUMENTS } from './schema';
import { type Action, type MutatorStep, STEP_TYPES, type StepType } from './step';

function faultInArguments(type: StepType, given: Json): Invalid | undefined {
  // The schema would take a list for a mapping.
  const result = v.safeParse(ARGUMENTS[type], Array.isArray(given) && type !== 'jsonPatch' ? false : given);
  return result.success ? undefined : invalidBy(result.issues, [type]);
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
