import type { KubeObject } from '../kube/object';
import { redacted } from '../kube/redact';
import { writeYamlDocuments } from '../kube/yaml';
import { sequenceOf } from '../plan/plan';
import { counted, listed, type Prose, say } from '../util/prose';
import type { ExportFormat, ExportInput, Rendered } from './format';

const PREVIEWED_OBJECTS = 20;

/** The objects as one multi-document file, and what of the input it does not hold. */
export function renderObjects(objects: readonly KubeObject[], { plan }: ExportInput): Rendered {
  const {
    graph: { inventory },
    deletes,
  } = plan.assignment;
  const written = new Set(objects.map(({ id }) => id));
  const omitted = inventory.objects.filter(({ id }) => !written.has(id));
  const losses: Prose[] = [];
  if (omitted.length > 0) {
    losses.push(
      say`It leaves out ${counted(omitted.length, 'object')} that this plan does not ${deletes ? 'delete' : 'create'}: ${listed(omitted)}.${deletes ? '' : ' To export every object, choose a single lane.'}`,
    );
  }
  return {
    text: () => writeYamlDocuments(objects.map(({ body }) => body)),
    maskedPreview: writeYamlDocuments(objects.slice(0, PREVIEWED_OBJECTS).map(redacted)),
    losses: [...losses, say`All values are kept, but not comments, anchors or quoting style.`],
  };
}

/** Leaves out the hooks that a tool would create during a deletion. */
function forDeleting(input: ExportInput): Rendered {
  const { lanes, assignment } = input.plan;
  const rendered = renderObjects(
    lanes.flatMap((objects, lane) => (assignment.lanes[lane]?.creates ? [] : objects)),
    input,
  );
  const warning = say`kubectl runs no hook, and waits only at the end, so an object is not yet gone when the next is deleted.`;
  return {
    ...rendered,
    consumer: say`For ${{ code: 'kubectl delete -f' }}, which goes through a file from top to bottom.`,
    losses: [warning, ...rendered.losses],
  };
}

export const manifests: ExportFormat = {
  title: 'Manifests in order',
  fileName: 'manifests.yaml',
  consumer: say`For ${{ code: 'kubectl apply -f' }}, which goes through a file from top to bottom without waiting. Flux, Argo CD, Helm and clusterctl do not follow file order.`,
  needsObjects: 'whole',
  render(input) {
    const { plan } = input;
    if (plan.assignment.deletes) return forDeleting(input);
    const objects = sequenceOf(plan);
    const rendered = renderObjects(objects, input);
    const repeats = plan.lanes.flat().length - objects.length;
    if (repeats > 0) rendered.losses.unshift(say`A hook that runs twice is written once, at its first place.`);
    if (objects.some(({ ownerReferences }) => ownerReferences.length > 0)) {
      rendered.losses.unshift(
        say`Its ownerReferences hold the source cluster's uids. In another cluster those objects would be garbage-collected, so this file is no substitute for a move.`,
      );
    }
    return rendered;
  },
};
