import { depthOfWhen } from '../../graph/catalogue';
import type { Inventory } from '../../graph/inventory';
import { referenceFieldsOf } from '../../graph/tableReferences';
import { parseFieldPath } from '../../kube/fieldPath';
import { type Shape, shapeOf } from '../../kube/pick';
import { annotations, selector, under } from './row';

type Paths = (string | undefined | Paths)[];

const parsed = (...paths: Paths): string[][] =>
  paths.flatMap((one) => (typeof one === 'string' ? [parseFieldPath(one)] : parsed(...(one ?? []))));

/** The fields of a kind that the References files have a rule about, in its own entry or in another kind's. */
export function describedFields(groupKind: string, { catalogue, groupKinds }: Inventory): Shape[] {
  const { rows, conventions, ignored, picksFrom, recreates, statusOnly, gates, hosts, hostStatus, usableFrom } =
    catalogue.of(groupKind);
  const others = groupKinds.map((one) => catalogue.of(one));
  const values = parsed(
    picksFrom.map((one) => [one.sharing?.own, one.selector && selector(one.selector)]),
    others.flatMap((one) => one.picksFrom).map(({ to, sharing }) => (to === groupKind ? sharing?.theirs : [])),
    recreates.map(({ listedIn }) => listedIn && under(listedIn, 'apiVersion', 'kind', 'metadata.name')),
    usableFrom && [selector(usableFrom.selector), usableFrom.list && `${usableFrom.list}[]`],
    hostStatus?.savedFor && under(hostStatus.savedFor.path, 'kind', 'namespace', 'name'),
  );
  const conditions = ignored.flatMap((one) =>
    Object.keys(one.when ?? {}).map((key) => [...one.steps.slice(0, depthOfWhen(one)), key]),
  );
  const presence = parsed(
    conventions.map(({ convention }) => [convention?.ifSet, convention?.unless]),
    // An item without the field counts too.
    conventions.map(({ convention }) => [convention?.unless ?? []].flat().map((path) => /^.*\[\]/.exec(path)?.[0])),
    picksFrom.map((one) => one.selector),
    others.flatMap((one) => one.recreates).map(({ kind = groupKind, unless }) => (kind === groupKind ? unless : [])),
    statusOnly.map(({ path, unless }) => [path, unless]),
    catalogue.of(groupKind).faults.map(({ ifSet, unless }) => [ifSet, unless]),
    gates.map(({ ifSet }) => ifSet),
    hosts?.unless,
    hostStatus && annotations(hostStatus.savedIn, hostStatus.pausedBy),
  );
  return [
    shapeOf([...values, ...conditions, ...referenceFieldsOf(rows)], 'value'),
    shapeOf(presence, 'presence'),
    // A state can have spaces in it.
    shapeOf(parsed(hostStatus?.state), 'text'),
  ];
}
