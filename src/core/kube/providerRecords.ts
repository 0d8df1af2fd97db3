// The objects that say which providers a management cluster has. Each installer writes its own, and none writes another's.

import { sortedBy } from '../util/collections';
import { isMapping, type Mapping, textAt } from '../util/json';
import { DUMP_ANNOTATION } from './dumpRecord';
import { parseFieldPath } from './fieldPath';
import { PROVIDER } from './kinds';
import type { KubeObject } from './object';
import { picked, shapeOf } from './pick';

/** Keyed by clusterctl's type, which is also the operator's kind. `word` is used in flags, labels and namespaces. */
export const PROVIDER_TYPES = {
  CoreProvider: { word: 'core', inTurtles: 'core' },
  BootstrapProvider: { word: 'bootstrap', inTurtles: 'bootstrap' },
  ControlPlaneProvider: { word: 'control-plane', inTurtles: 'controlPlane' },
  InfrastructureProvider: { word: 'infrastructure', inTurtles: 'infrastructure' },
  IPAMProvider: { word: 'ipam', inTurtles: 'ipam' },
  RuntimeExtensionProvider: { word: 'runtime-extension', inTurtles: 'runtimeextension' },
  AddonProvider: { word: 'addon', inTurtles: 'addon' },
} as const;
type ProviderType = keyof typeof PROVIDER_TYPES;
const TYPES = Object.keys(PROVIDER_TYPES) as ProviderType[];

export const OPERATOR_GROUP = 'operator.cluster.x-k8s.io';
export const TURTLES_GROUP = 'turtles-capi.cattle.io';
const TURTLES_KIND = `CAPIProvider.${TURTLES_GROUP}`;

/** The kinds of the Cluster API Operator, and of Rancher Turtles, which embeds the operator. */
export const OPERATOR_KINDS = [TURTLES_KIND, ...TYPES.map((type) => `${type}.${OPERATOR_GROUP}`)];
export const RECORD_KINDS = [...OPERATOR_KINDS, PROVIDER];

/** In order of control: an installer would undo what a later one does. Older Turtles writes the operator's objects. */
const INSTALLERS = ['turtles', 'operator', 'clusterctl'] as const;
export type Installer = (typeof INSTALLERS)[number];

export interface ProviderRecord {
  object: KubeObject;
  installer: Installer;
  type: ProviderType;
  name: string;
  /** The value of the provider label on its components, such as `infrastructure-aws`. */
  label: string;
  /** Empty if the object does not say. */
  version: string;
  /** The operator has installed nothing yet. A manifest without a status is taken at its word. */
  isPending: boolean;
}

type Reading = Pick<ProviderRecord, 'installer' | 'name' | 'version' | 'isPending'> & { typeName: string };

function readingOf({ body, groupKind, kind, name, annotations }: KubeObject): Reading {
  if (groupKind === PROVIDER) {
    const [typeName, version] = [textAt(body, 'type'), textAt(body, 'version')];
    return { installer: 'clusterctl', typeName, name: textAt(body, 'providerName'), version, isPending: false };
  }
  const installed = textAt(body, 'status', 'installedVersion');
  const state = {
    version: installed || textAt(body, 'spec', 'version'),
    isPending: !installed && (Boolean(body.status) || DUMP_ANNOTATION in annotations),
  };
  return groupKind === TURTLES_KIND
    ? {
        ...state,
        installer: 'turtles',
        typeName: textAt(body, 'spec', 'type'),
        name: textAt(body, 'spec', 'name') || name,
      }
    : { ...state, installer: 'operator', typeName: kind, name };
}

/** All that is read of an operator's object. */
export const OPERATOR_FIELDS = {
  values: [
    'spec.name',
    'spec.type',
    'spec.version',
    'status.installedVersion',
    'status.conditions[].type',
    'status.conditions[].status',
  ],
  presence: ['status'],
};

const READ = shapeOf(Object.values(OPERATOR_FIELDS).flat().map(parseFieldPath), 'value');

/** Keeps only the fields that are read. The rest holds variables, arguments and patches, which can be credentials. */
export function withoutSettings({ body }: KubeObject): Mapping {
  const read = picked(body, [READ]);
  return { ...body, spec: {}, ...(isMapping(read) && read) };
}

/** The installed providers, starting with the records of the installer that is in control. */
export function providersIn(objects: { ofKind(groupKind: string): readonly KubeObject[] }): ProviderRecord[] {
  const records = RECORD_KINDS.flatMap((kind) => objects.ofKind(kind)).flatMap((object) => {
    const { typeName, ...reading } = readingOf(object);
    const type = TYPES.find((one) => one === typeName || PROVIDER_TYPES[one].inTurtles === typeName);
    if (!type) return [];
    const label = type === 'CoreProvider' ? reading.name : `${PROVIDER_TYPES[type].word}-${reading.name}`;
    return { ...reading, object, type, label };
  });
  return sortedBy(records, ({ installer, object }) => `${INSTALLERS.indexOf(installer)} ${object.id}`);
}

export const coreAmong = (records: readonly ProviderRecord[]): ProviderRecord | undefined =>
  records.find(({ type, isPending }) => type === 'CoreProvider' && !isPending);
