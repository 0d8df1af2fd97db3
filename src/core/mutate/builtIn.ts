import { applyPatch, type Operation } from 'rfc6902';
import type { KubeObject } from '../kube/object';
import { type Json, type Mapping, merged } from '../util/json';
import { writeJson } from '../util/jsonText';
import { type FieldStep, parsePath, Refusal, withField } from './fields';
import { applyJq, type RunJq } from './jq';
import { namespaceRenamer, type RenameContext } from './renameNamespace';
import { type Action, type MutatorStep, STEP_FORMS } from './step';
import type { Transform, TransformError } from './transform';

export const STATUS_ANNOTATION = 'moveorder/status';
/** The API server's limit for all of an object's annotations together. */
const MAX_ANNOTATIONS_SIZE = 256 * 1024;

type Edit = (object: KubeObject) => Json;

const setting =
  (path: readonly FieldStep[], value: Json | undefined): Edit =>
  ({ body }) =>
    withField(body, path, value) ?? body;

function copyingStatus(annotation: string | undefined, { graph }: RenameContext): Edit {
  return (object) => {
    const { status } = object.body;
    if (!status || Object.keys(status).length === 0) return object.body;
    const key = annotation ?? graph.inventory.catalogue.of(object.groupKind).hostStatus?.savedIn ?? STATUS_ANNOTATION;
    const text = writeJson(status);
    const size = Object.entries({ ...object.annotations, [key]: text })
      .flat()
      .join('').length;
    if (size > MAX_ANNOTATIONS_SIZE)
      throw new Refusal('its status does not fit in the 256 KiB that annotations may take');
    return setting(['metadata', 'annotations', key], text)(object);
  };
}

/** The message is our own, since the library's quotes the object's values. */
function patching(operations: Mapping[]): Edit {
  return ({ body }) => {
    // Not structuredClone: a value that YAML aliased in two places has to be patched in one.
    const copy = unshared(body);
    for (const [at, operation] of operations.entries()) {
      const [error] = applyPatch(copy, [operation as unknown as Operation]);
      if (error)
        throw new Refusal(
          `operation ${at + 1}, ${operation.op} ${operation.path}, ${error.name === 'TestError' ? 'does not hold' : 'finds nothing at its path'}`,
        );
    }
    return copy;
  };
}

function unshared(value: Json): Json {
  if (typeof value !== 'object' || value === null) return value;
  return Array.isArray(value)
    ? value.map(unshared)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unshared(item)]));
}

function editFor(action: Exclude<Action, { type: 'jq' }>, context: RenameContext): Edit {
  switch (action.type) {
    case 'renameNamespace':
      return namespaceRenamer(action.with, context);
    case 'setLabel':
      return setting(['metadata', 'labels', action.with.key], action.with.value);
    case 'removeLabel':
      return setting(['metadata', 'labels', action.with.key], undefined);
    case 'setAnnotation':
      return setting(['metadata', 'annotations', action.with.key], action.with.value);
    case 'removeAnnotation':
      return setting(['metadata', 'annotations', action.with.key], undefined);
    case 'setField':
      return setting(parsePath(action.with.path) ?? [], action.with.value);
    case 'removeField':
      return setting(parsePath(action.with.path) ?? [], undefined);
    case 'copyStatus':
      return copyingStatus(action.with.annotation, context);
    case 'jsonPatch':
      return patching(action.with);
    case 'mergePatch':
      return ({ body }) => merged(body, action.with);
  }
}

function applyEdit(edit: Edit, objects: readonly KubeObject[]): Json[] | TransformError {
  const bodies: Json[] = [];
  for (const object of objects) {
    try {
      bodies.push(edit(object));
    } catch (error) {
      if (error instanceof Refusal) return { object, cause: error.message };
      throw error;
    }
  }
  return bodies;
}

export interface Tools extends RenameContext {
  runJq: RunJq;
  jqLimitMs: number;
}

/** One transform for each step, so that they keep their numbers. A step that is switched off changes nothing. */
export function transformsOf(steps: readonly MutatorStep[], tools: Tools): Transform[] {
  return steps.map((step, index) => ({
    label: `step ${index + 1} (${STEP_FORMS[step.type].title})`,
    selector: step.selector,
    apply: async (objects) => {
      if (!step.enabled) return objects.map(({ body }) => body);
      return step.type === 'jq'
        ? applyJq(step.with, objects, tools.runJq, tools.jqLimitMs)
        : applyEdit(editFor(step, tools), objects);
    },
  }));
}
