// Read at argoproj/argo-cd 37ee009.

import { groupKindOf, idOf, type KubeObject, type Manifest } from '../kube/object';
import { isMapping, type Json, listAt, type Mapping, textAt, valueAt } from '../util/json';
import { say } from '../util/prose';
import type { Claim, ManagerKind } from './managerKind';

const TRACKING_ID = 'argocd.argoproj.io/tracking-id';
const SKIP_RECONCILE = 'argocd.argoproj.io/skip-reconcile';
export const INSTANCE_LABEL = 'app.kubernetes.io/instance';
const APPLICATION_SET = 'ApplicationSet.argoproj.io';

/** An Application outside Argo CD's own namespace is written as `namespace_name`. */
function instance(text: string): Claim {
  const [name = '', namespace] = text.split('_').reverse();
  return { name, namespace };
}

function claimOn({ annotations, labels, group, kind, namespace, name }: Manifest): Claim | undefined {
  const tracked = annotations[TRACKING_ID];
  if (tracked) {
    // Controllers copy annotations to what they make, and Argo CD ignores an id that is of another object.
    const [, application, type, place, own] = /^([^:]+):([^:]+):([^/]*)\/(.+)$/.exec(tracked) ?? [];
    const isOwn = type === `${group}/${kind}` && own === name && (!namespace || place === namespace);
    return application && isOwn ? instance(application) : undefined;
  }
  const [custom, usual] = [labels['argocd.argoproj.io/instance'], labels[INSTANCE_LABEL]];
  return custom ? instance(custom) : usual ? { ...instance(usual), isWeak: true } : undefined;
}

function automation(spec: Json | undefined): Json | undefined {
  const automated = valueAt(spec, 'syncPolicy', 'automated');
  return isMapping(automated) && automated.enabled !== false ? automated : undefined;
}

const isSkipped = ({ annotations }: KubeObject): boolean => /^(1|t|true)$/i.test(annotations[SKIP_RECONCILE] ?? '');
const isCascading = (finalizer: Json): boolean =>
  String(finalizer).startsWith('resources-finalizer.argocd.argoproj.io');
const finalizersOf = ({ body }: KubeObject): Json[] => listAt(body, 'metadata', 'finalizers');
const idIn = (entry: Json): string =>
  idOf(groupKindOf(textAt(entry, 'group'), textAt(entry, 'kind')), textAt(entry, 'namespace'), textAt(entry, 'name'));
const automated = (root: string): string[] =>
  ['', '.enabled', '.selfHeal', '.prune'].map((key) => `${root}.syncPolicy.automated${key}`);

const SHARED = {
  tool: 'Argo CD',
  removal: say`Never sync it in the source again. Once it has no finalizer, remove it with kubectl or ${{ code: 'argocd app delete --cascade=false' }}.`,
  adoption: say`let an Application of the same name apply the same source to the target, and sync it once without pruning`,
};

export const ARGO_APPLICATION: ManagerKind = {
  ...SHARED,
  groupKind: 'Application.argoproj.io',
  fieldManagers: ['argocd-controller', 'argocd-application-controller'],
  annotations: [TRACKING_ID, SKIP_RECONCILE],
  fields: [
    ...automated('spec'),
    'spec.destination.server',
    'spec.destination.name',
    'metadata.finalizers[]',
    'operation',
    ...['group', 'kind', 'namespace', 'name', 'status'].map((key) => `status.resources[].${key}`),
  ],
  claimOn,
  inventoryOf: ({ body }) => listAt(body, 'status', 'resources').map(idIn),
  isLocal: ({ body }) =>
    textAt(body, 'spec', 'destination', 'name') === 'in-cluster' ||
    textAt(body, 'spec', 'destination', 'server').startsWith('https://kubernetes.default.svc'),
  isSuspended: (manager) => isSkipped(manager) || !(automation(manager.body.spec) || manager.body.operation),
  // The annotation also stops the syncs that a person or an ApplicationSet starts.
  suspension: { metadata: { annotations: { [SKIP_RECONCILE]: 'true' } }, spec: { syncPolicy: { automated: null } } },
  when: (manager) =>
    manager?.body.operation
      ? 'in the sync that is under way'
      : valueAt(automation(manager?.body.spec), 'selfHeal') === true
        ? 'within seconds, since it heals itself'
        : 'at its next sync',
  resumes: (child, manager) =>
    !listAt(manager?.body, 'status', 'resources').some(
      (entry) => idIn(entry) === child.id && textAt(entry, 'status') === 'Synced',
    ),
  cascades: (manager) => finalizersOf(manager).some(isCascading),
  orphaning: (manager) =>
    finalizersOf(manager).some(isCascading)
      ? { metadata: { finalizers: finalizersOf(manager).filter((one) => !isCascading(one)) } }
      : undefined,
  prunesByMark: (manager) => !isSkipped(manager) && valueAt(automation(manager.body.spec), 'prune') === true,
};

function ignoresSyncPolicy({ body }: KubeObject, child: KubeObject): boolean {
  const isAboutSync = (path: Json): boolean =>
    /^[./]spec([./]syncPolicy([./]automated([./]enabled)?)?)?$/.test(String(path));
  return listAt(body, 'spec', 'ignoreApplicationDifferences').some(
    (entry) =>
      ['', child.name].includes(textAt(entry, 'name')) &&
      [...listAt(entry, 'jsonPointers'), ...listAt(entry, 'jqPathExpressions')].some(isAboutSync),
  );
}

/** A progressive sync turns automated syncs off, and starts each one itself. */
const startsSyncs = ({ body }: KubeObject): boolean => textAt(body, 'spec', 'strategy', 'type') === 'RollingSync';
const preservedBy = ({ body }: KubeObject): Json[] => listAt(body, 'spec', 'preservedFields', 'annotations');

/** Otherwise it gives its Applications their finalizer back. */
function orphaningOfSet({ body }: KubeObject): Mapping | undefined {
  const finalizers = listAt(body, 'spec', 'template', 'metadata', 'finalizers');
  const spec = {
    ...(valueAt(body, 'spec', 'syncPolicy', 'preserveResourcesOnDeletion') !== true && {
      syncPolicy: { preserveResourcesOnDeletion: true },
    }),
    ...(finalizers.some(isCascading) && {
      template: { metadata: { finalizers: finalizers.filter((one) => !isCascading(one)) } },
    }),
  };
  return Object.keys(spec).length > 0 ? { spec } : undefined;
}

export const ARGO_APPLICATION_SET: ManagerKind = {
  ...SHARED,
  groupKind: APPLICATION_SET,
  fieldManagers: [],
  fields: [
    ...automated('spec.template.spec'),
    'spec.syncPolicy.applicationsSync',
    'spec.syncPolicy.preserveResourcesOnDeletion',
    'spec.preservedFields.annotations[]',
    'spec.strategy.type',
    'spec.template.metadata.finalizers[]',
    ...['name', 'jsonPointers[]', 'jqPathExpressions[]'].map((key) => `spec.ignoreApplicationDifferences[].${key}`),
  ],
  claimOn({ ownerReferences, namespace }) {
    const owner = ownerReferences.find(({ groupKind }) => groupKind === APPLICATION_SET);
    return owner && { name: owner.name, namespace };
  },
  isSuspended: (manager) =>
    !startsSyncs(manager) &&
    /^create-(only|delete)$/.test(textAt(manager.body, 'spec', 'syncPolicy', 'applicationsSync')),
  when: () => 'at once',
  resumes(child, manager) {
    if (!manager) return true;
    if (isSkipped(child) && preservedBy(manager).includes(SKIP_RECONCILE)) return false;
    const spec = ignoresSyncPolicy(manager, child)
      ? child.body.spec
      : valueAt(manager.body, 'spec', 'template', 'spec');
    return startsSyncs(manager) || automation(spec) !== undefined;
  },
  exemption: (_, manager) =>
    manager && !preservedBy(manager).includes(SKIP_RECONCILE)
      ? {
          object: manager,
          merge: { spec: { preservedFields: { annotations: [...preservedBy(manager), SKIP_RECONCILE] } } },
        }
      : undefined,
  cascades: (manager) => orphaningOfSet(manager) !== undefined,
  orphaning: orphaningOfSet,
};
