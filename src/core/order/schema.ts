// The KindOrder format. The reader, the YAML tab's completions and the published JSON Schema are all made from this.
import * as v from 'valibot';
import { STRATEGY_NAMES } from '../lanes/options';
import { TIE_BREAK_NAMES } from './kindOrder';

export const API_VERSION = 'moveorder/v3';
/** Each version only adds keys, so all are read alike. */
const API_VERSIONS = ['moveorder/v1', 'moveorder/v2', API_VERSION];

export const ENTRY_FORM = 'a kind such as Secret, or a selector such as {group: apps, kind: Deployment}';

const field = <T extends v.GenericSchema>(schema: T, about: string) => v.optional(v.pipe(schema, v.description(about)));
const text = (name: string, advice = '') => v.string(`Expected ${name} to be text; put it in quotes${advice}.`);
const choice = <T extends string>(name: string, options: readonly T[]) =>
  v.nullable(v.picklist(options, `Expected ${name} to be one of ${options.join(', ')}.`));
const word = (name: string) =>
  v.pipe(text(name), v.nonEmpty(`A selector's ${name} cannot be empty. Leave it out to match any.`));

const DELETE_FORM = 'Expected "delete" to be the word same, or to have the lists "first" and "last".';

export const LABELS_FORM = 'Expected labels to map keys to text, such as {tier: "1"}.';

export const SELECTOR = v.strictObject(
  {
    group: field(text('group', ', "" for the core group'), 'The API group, without a version. "" is the core group.'),
    version: field(word('version'), 'The API version, such as v1.'),
    kind: field(word('kind'), 'The kind, with its capitals and without its group.'),
    namespace: field(text('namespace'), '"" matches objects without a namespace.'),
    name: field(word('name'), "The object's exact name."),
    labels: field(v.record(v.string(), v.string(LABELS_FORM), LABELS_FORM), 'Labels that the object must all have.'),
  },
  ({ received }) => `Unknown selector field ${received}. Expected group, version, kind, namespace, name or labels.`,
);

/** `metadata` is only for the JSON Schema. The reader checks those rules itself, with better messages. */
export const ENTRY = v.union([
  v.pipe(word('kind'), v.description('A kind in any API group, such as Secret.')),
  v.pipe(SELECTOR, v.metadata({ minProperties: 1, not: { required: ['name', 'labels'] } })),
]);

/** The entry's schema is a parameter, because the reader checks entries one by one. */
export function kindOrderSchema<Entry extends v.GenericSchema>(entry: Entry) {
  const list = (name: string, about: string) =>
    field(v.nullable(v.array(entry, `Expected "${name}" to be a list, each entry ${ENTRY_FORM}.`)), about);
  const deletion = v.strictObject(
    {
      first: list('first', 'What is deleted before everything else, in this order.'),
      last: list('last', 'What is deleted after everything else, in this order.'),
      tieBreak: field(choice('tieBreak', TIE_BREAK_NAMES), 'Without it, ties go in the reverse of creating.'),
    },
    ({ received, expected }) =>
      expected === 'never' ? `Unknown key ${received} in "delete". Expected first, last or tieBreak.` : DELETE_FORM,
  );
  return v.strictObject(
    {
      apiVersion: field(
        v.picklist(
          API_VERSIONS,
          `Expected apiVersion ${API_VERSIONS.join(' or ')}. A newer Move Order may have written this file.`,
        ),
        `Write ${API_VERSION}. The earlier versions are read alike.`,
      ),
      kind: field(v.nullable(v.literal('KindOrder')), 'Says what the file is.'),
      name: field(v.nullable(text('the name')), 'What the order is called.'),
      title: field(text('the title'), "A preset's label in the list of orders."),
      description: field(text('the description'), "A sentence that is shown under a preset's rules."),
      lanes: field(choice('lanes', STRATEGY_NAMES), 'How objects are put in lanes.'),
      tieBreak: field(choice('tieBreak', TIE_BREAK_NAMES), 'How objects of equal weight are sorted.'),
      first: list('first', 'What goes before everything else, in this order.'),
      last: list('last', 'What goes after everything else, in this order.'),
      delete: field(
        v.nullable(v.union([v.literal('same'), deletion], DELETE_FORM)),
        'The order of deleting: "same" as creating, or lists of its own. Without it, the exact reverse.',
      ),
      stage: list('stage', "The kinds of Flux's custom stage, which is applied after its classes."),
      First: list('First', "Go's spelling of first."),
      Last: list('Last', "Go's spelling of last."),
    },
    ({ received }) =>
      `Unknown key ${received}. Expected apiVersion, kind, name, title, description, lanes, tieBreak, first, last, delete or stage.`,
  );
}
