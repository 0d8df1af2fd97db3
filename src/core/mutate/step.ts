import type { Selector } from '../order/selector';
import type { Json, Mapping } from '../util/json';

/** What each type of step is given. In the file, the type is the key and this is its value. */
export interface Arguments {
  renameNamespace: { from: string; to: string };
  setLabel: { key: string; value: string };
  removeLabel: { key: string };
  setAnnotation: { key: string; value: string };
  removeAnnotation: { key: string };
  setField: { path: string; value: Json };
  removeField: { path: string };
  copyStatus: { annotation?: string };
  jsonPatch: Mapping[];
  mergePatch: Mapping;
  jq: string;
}

export type StepType = keyof Arguments;

export type Action = { [Type in StepType]: { type: Type; with: Arguments[Type] } }[StepType];

export type MutatorStep = Action & {
  /** Matched against each object as the earlier steps left it. Absent means all. */
  selector?: Selector;
  enabled: boolean;
};

export interface FormField {
  /** The argument's key. Empty where the field is the whole argument. */
  key: string;
  label: string;
  example: string;
  /** `yaml` is parsed; `code` is text on several lines. */
  form?: 'yaml' | 'code';
  isOptional?: true;
}

const key = (example: string): FormField => ({ key: 'key', label: 'Key', example });
const value: FormField = { key: 'value', label: 'Value', example: 'may be empty', isOptional: true };
const path: FormField = { key: 'path', label: 'Path', example: 'spec.files[0].path' };

export const STEP_FORMS: Readonly<Record<StepType, { title: string; fields: readonly FormField[] }>> = {
  renameNamespace: {
    title: 'Rename a namespace',
    fields: [
      { key: 'from', label: 'From', example: 'old-name' },
      { key: 'to', label: 'To', example: 'new-name' },
    ],
  },
  setLabel: { title: 'Set a label', fields: [key('example.com/moved'), value] },
  removeLabel: { title: 'Remove a label', fields: [key('example.com/moved')] },
  setAnnotation: { title: 'Set an annotation', fields: [key('example.com/source'), value] },
  removeAnnotation: { title: 'Remove an annotation', fields: [key('example.com/source')] },
  setField: {
    title: 'Set a field',
    fields: [path, { key: 'value', label: 'Value, as YAML', example: '3', form: 'yaml' }],
  },
  removeField: { title: 'Remove a field', fields: [path] },
  copyStatus: {
    title: 'Copy status into an annotation',
    fields: [
      {
        key: 'annotation',
        label: 'Annotation',
        example: "The provider's for hosts, else moveorder/status",
        isOptional: true,
      },
    ],
  },
  jsonPatch: {
    title: 'JSON patch',
    fields: [{ key: '', label: 'Operations', example: '- {op: add, path: /spec/paused, value: true}', form: 'yaml' }],
  },
  mergePatch: {
    title: 'Merge patch',
    fields: [{ key: '', label: 'Patch', example: 'spec: {paused: true}', form: 'yaml' }],
  },
  jq: {
    title: 'jq filter',
    fields: [{ key: '', label: 'Filter', example: '.metadata.labels.moved = "yes"', form: 'code' }],
  },
};

export const STEP_TYPES = Object.keys(STEP_FORMS) as StepType[];

/** Each value with its type, since YAML reads 1.30 as 1.3, 0755 as 493 and no as false. */
function assignments(path: string, value: Json): string {
  if (typeof value === 'string') return `${path} = ${JSON.stringify(value)} (text)`;
  if (value === null) return `${path} = null`;
  if (typeof value !== 'object') return `${path} = ${value} (${typeof value === 'boolean' ? 'boolean' : 'number'})`;
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(([key, item]) =>
    assignments(isList ? `${path}[${key}]` : `${path}.${key}`, item),
  );
  return parts.join(', ') || `${path} = ${isList ? '[]' : '{}'}`;
}

/** The step's arguments in a few words. */
export function summaryOf(step: Action): string {
  switch (step.type) {
    case 'renameNamespace':
      return `${step.with.from} → ${step.with.to}`;
    case 'setLabel':
    case 'setAnnotation':
      return `${step.with.key}=${step.with.value}`;
    case 'removeLabel':
    case 'removeAnnotation':
      return step.with.key;
    case 'setField':
      return assignments(step.with.path, step.with.value);
    case 'removeField':
      return step.with.path;
    case 'copyStatus':
      return step.with.annotation ?? '';
    case 'jsonPatch':
      return step.with
        .map(({ op, path, value }) => (value === undefined ? `${op} ${path}` : assignments(`${op} ${path}`, value)))
        .join(', ');
    case 'mergePatch':
      return Object.entries(step.with)
        .map(([path, value]) => assignments(path, value))
        .join(', ');
    case 'jq':
      return step.with;
  }
}
