import { parseOwnYaml, writeYaml } from '../kube/yaml';
import { isInvalid, writeEntry } from '../order/document';
import { type Json, valueAt } from '../util/json';
import { readStep } from './entry';
import { type MutatorStep, STEP_FORMS, type StepType } from './step';

/** A step as typed into its form. */
export interface Draft {
  type: StepType;
  /** By the key of each form field. */
  texts: Record<string, string>;
  selector: string;
}

export function draftOf(step: MutatorStep): Draft {
  const texts = STEP_FORMS[step.type].fields.map(({ key, form }) => {
    const value = key ? valueAt(step.with, key) : step.with;
    return [key, form === 'yaml' ? writeYaml(value ?? null).trimEnd() : String(value ?? '')];
  });
  return {
    type: step.type,
    texts: Object.fromEntries(texts),
    selector: step.selector ? writeYaml(writeEntry(step.selector), 0).trimEnd() : '',
  };
}

/** The step, or what is wrong with the form. */
export function stepOf({ type, texts, selector }: Draft): MutatorStep | string {
  const values = new Map<string, Json>();
  for (const { key, label, form, isOptional } of STEP_FORMS[type].fields) {
    const text = texts[key] ?? '';
    if (!text.trim() && !isOptional) return `${label} is empty.`;
    const parsed = form === 'yaml' ? parseOwnYaml(`${text}\n`) : { values: [key === 'value' ? text : text.trim()] };
    if (parsed.fault) return `${label}, line ${parsed.fault.line}: ${parsed.fault.cause}.`;
    if (text || key === 'value') values.set(key, parsed.values[0] ?? null);
  }
  const parsedSelector = parseOwnYaml(selector);
  if (parsedSelector.fault) return `The selector cannot be parsed: ${parsedSelector.fault.cause}.`;
  const step = readStep({
    [type]: values.get('') ?? Object.fromEntries(values),
    selector: parsedSelector.values[0] ?? null,
  });
  return isInvalid(step) ? step.message : step;
}
