// The index of a folder of presets, for hosts that cannot list one. Its JSON Schema is made from this.
import * as v from 'valibot';
import { invalidBy } from './document';

export const PRESET_FOLDER = 'presets';
export const INDEX_FILE = 'index.json';

/** Without slashes or a leading dot, so that a name cannot lead out of the folder. */
const FILE_NAME = /^(?!index\.json$)([A-Za-z\d][\w.-]*)\.(?:ya?ml|json)$/;

export const PRESET_INDEX = v.strictObject(
  {
    $schema: v.optional(v.string()),
    apiVersion: v.literal('moveorder/v1', 'Expected apiVersion moveorder/v1. A newer Move Order may have written it.'),
    kind: v.literal('PresetIndex', 'Expected the kind PresetIndex.'),
    files: v.pipe(
      v.array(
        v.pipe(
          v.string('Expected the name of a file.'),
          v.regex(FILE_NAME, ({ received }) => `Expected a file name such as my-team.yaml, not ${received}.`),
        ),
        'Expected "files" to be a list.',
      ),
      v.description("The KindOrder files in this folder. A file's name without its ending is the preset's name."),
    ),
  },
  'Expected the keys apiVersion, kind and files.',
);

/** Undefined for a file that cannot be a preset. */
export const presetNameOf = (file: string): string | undefined => FILE_NAME.exec(file)?.[1];

/** The names of the files, or a sentence on what is wrong. */
export function readPresetIndex(text: string): string[] | string {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(undefined, 'It is not valid JSON.'), PRESET_INDEX), text);
  return result.success ? result.output.files : invalidBy(result.issues).message;
}

export function writePresetIndex(files: string[]): string {
  const index: v.InferOutput<typeof PRESET_INDEX> = { apiVersion: 'moveorder/v1', kind: 'PresetIndex', files };
  return `${JSON.stringify(index, null, 2)}\n`;
}
