import type { Conflict } from '../input/collect';
import { SECRET } from '../kube/kinds';
import type { KubeObject, Manifest } from '../kube/object';
import { OMITTED, picked, type Shape } from '../kube/pick';
import { holdsValues } from '../kube/redact';
import { isMapping, type Mapping } from '../util/json';
import { allowedOf } from './allowList';

/** The objects with only their allowed fields, in input order. Reading them again gives the same plan and findings. */
export function cutDown(objects: readonly KubeObject[], conflicts: readonly Conflict[]): Manifest[] {
  const shapesByKind = new Map<string, Shape[]>();
  const rivals = new Map(conflicts.map(({ kept, others }) => [kept, others]));
  return objects.flatMap((object) => {
    const shapes = shapesByKind.get(object.groupKind) ?? allowedOf(object);
    shapesByKind.set(object.groupKind, shapes);
    const cut = (copy: Manifest, added: Mapping = {}): Manifest => {
      const body = picked(copy.body, shapes);
      const data = copy.groupKind === SECRET && holdsValues(copy) ? { data: { values: OMITTED } } : undefined;
      return { ...copy, body: { ...(isMapping(body) && body), ...data, ...added } };
    };
    // A second definition may differ only in what is cut. Of two, the later counts.
    return [...(rivals.get(object) ?? []).map((other) => cut(other, { difference: OMITTED })), cut(object)];
  });
}
