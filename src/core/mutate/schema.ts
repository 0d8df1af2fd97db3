// The MutatorPipeline format. The reader of a step's arguments and the published JSON Schema are made from this.
import * as v from 'valibot';
import { LABEL_VALUE, METADATA_KEY, NAMESPACE_NAME } from '../kube/names';
import { ENTRY } from '../order/schema';
import { FIELD_PATH } from './fields';
import { STEP_FORMS, STEP_TYPES, type StepType } from './step';

export const PIPELINE_VERSION = 'moveorder/v1';
export const KIND = 'MutatorPipeline';

const text = (key: string) => v.string(`Expected ${key} to be text; put it in quotes.`);
const matching = (key: string, form: RegExp, message: string) => v.pipe(text(key), v.regex(form, message));
const metadataKey = (key: string) => matching(key, METADATA_KEY, 'Expected a key such as name or example.com/name.');
const path = matching('path', FIELD_PATH, 'Expected a path such as spec.files[0].path or metadata.labels["a.b/c"].');

const mapping = <T extends v.ObjectEntries>(entries: T) =>
  v.strictObject(entries, ({ expected }) =>
    expected.startsWith('"')
      ? `Expected ${expected}.`
      : `Expected a mapping with ${Object.keys(entries).join(' and ')}.`,
  );

const POINTER_FORM = 'Expected a path such as /spec/paused.';
const pointer = v.pipe(v.string(POINTER_FORM), v.regex(/^\//, POINTER_FORM));
const operation = <T extends v.ObjectEntries>(ops: string[], entries: T) =>
  v.looseObject(
    { op: v.picklist(ops), path: pointer, ...entries },
    ({ expected }) => `Expected ${expected} in this operation.`,
  );

const OPERATION = v.variant(
  'op',
  [
    operation(['add', 'replace', 'test'], { value: v.unknown() }),
    operation(['remove'], {}),
    operation(['move', 'copy'], { from: pointer }),
  ],
  'Expected an operation whose op is one of add, replace, test, remove, move, copy.',
);

const FILTER_FORM = 'Expected a jq filter, as text.';

/** Invalid names and values are refused here, since the API server would refuse them only halfway through a restore. */
export const ARGUMENTS: Readonly<Record<StepType, v.GenericSchema>> = {
  renameNamespace: mapping({
    from: v.pipe(text('from'), v.nonEmpty('Expected the namespace to rename.')),
    to: matching('to', NAMESPACE_NAME, 'A namespace is up to 63 lower-case letters, digits and inner dashes.'),
  }),
  setLabel: mapping({
    key: metadataKey('key'),
    value: matching(
      'value',
      LABEL_VALUE,
      "A label's value is up to 63 letters, digits and inner dashes, dots or underscores.",
    ),
  }),
  removeLabel: mapping({ key: text('key') }),
  setAnnotation: mapping({ key: metadataKey('key'), value: text('value') }),
  removeAnnotation: mapping({ key: text('key') }),
  setField: mapping({ path, value: v.unknown() }),
  removeField: mapping({ path }),
  copyStatus: v.nullable(mapping({ annotation: v.optional(metadataKey('annotation')) })),
  jsonPatch: v.array(OPERATION, 'Expected a list of operations, such as {op: remove, path: /status}.'),
  mergePatch: v.looseObject({}, 'Expected a mapping, such as {spec: {paused: true}}.'),
  jq: v.pipe(v.string(FILTER_FORM), v.regex(/\S/, FILTER_FORM)),
};

/** For the JSON Schema. The reader checks each step by its own type instead, which gives clearer errors. */
export function pipelineSchema(): v.GenericSchema {
  const options = {
    selector: v.optional(
      v.pipe(v.nullable(ENTRY), v.description('The objects that the step is for. Omit it for all.')),
    ),
    enabled: v.optional(v.pipe(v.boolean(), v.description('false switches the step off.'))),
  };
  const steps = STEP_TYPES.map((type) =>
    v.strictObject({ [type]: v.pipe(ARGUMENTS[type], v.description(`${STEP_FORMS[type].title}.`)), ...options }),
  );
  return v.strictObject({
    apiVersion: v.literal(PIPELINE_VERSION),
    kind: v.literal(KIND),
    steps: v.optional(v.pipe(v.nullable(v.array(v.union(steps))), v.description('They run from the top down.'))),
  });
}
