// Read at rancher/fleet 3b2c622. A GitRepo or HelmOp makes Bundles, and a Bundle makes a BundleDeployment for each cluster.

import { groupKindOf, idOf, type KubeObject, type Manifest, splitApiVersion } from '../kube/object';
import { listAt, textAt, valueAt } from '../util/json';
import { say } from '../util/prose';
import { type Claim, labelledBy, type ManagerKind } from './managerKind';

const GROUP = 'fleet.cattle.io';
const BUNDLE_NAMESPACE = `${GROUP}/bundle-namespace`;
const SET_ID = 'objectset.rio.cattle.io/id';

/** Rancher's other controllers give their sets other ids. The agent of the local cluster adds its scope. */
function bundleInSet({ annotations }: Manifest): Claim | undefined {
  const [, name] = /^default-(.+?)(-cattle-fleet-local-system)?$/.exec(annotations[SET_ID] ?? '') ?? [];
  return name ? { name } : undefined;
}

const bundleInLabels = labelledBy(`${GROUP}/bundle-name`, BUNDLE_NAMESPACE);

function kindOf(kind: string, claimOn: ManagerKind['claimOn'], options: readonly string[] = []): ManagerKind {
  const keeps = ({ body }: KubeObject): boolean => valueAt(body, 'spec', ...options, 'keepResources') === true;
  return {
    groupKind: groupKindOf(GROUP, kind),
    tool: 'Fleet',
    fieldManagers: ['fleetagent'],
    annotations: [SET_ID],
    fields: [
      'spec.paused',
      ['spec', ...options, 'keepResources'].join('.'),
      ...['apiVersion', 'kind', 'namespace', 'name'].map((key) => `status.resources[].${key}`),
    ],
    claimOn,
    inventoryOf: ({ body }) =>
      listAt(body, 'status', 'resources').map((entry) =>
        idOf(
          groupKindOf(splitApiVersion(textAt(entry, 'apiVersion')).group, textAt(entry, 'kind')),
          textAt(entry, 'namespace'),
          textAt(entry, 'name'),
        ),
      ),
    isLocal: ({ namespace }) => /^(cluster-)?fleet-local(-|$)/.test(namespace),
    isSuspended: ({ body }) => valueAt(body, 'spec', 'paused') === true,
    suspension: { spec: { paused: true } },
    when: () => 'at its next change, or at once if it corrects drift',
    resumes: () => true,
    uninstallsOrphans: true,
    cascades: (manager) => !keeps(manager),
    // A BundleDeployment takes its options from its Bundle.
    orphaning: (manager) => (keeps(manager) || options.length > 0 ? undefined : { spec: { keepResources: true } }),
    removal: say`Remove it from the source only after the move: Fleet honours ${{ code: 'keepResources' }} only once it has deployed with it.`,
    adoption: say`let Fleet deploy a bundle of the same name to the target, whose new release takes them over`,
  };
}

/** Ordered from the kind nearest to the applied objects. */
export const FLEET: readonly ManagerKind[] = [
  kindOf('BundleDeployment', bundleInSet, ['options']),
  kindOf('Bundle', (object) => bundleInSet(object) ?? bundleInLabels(object)),
  kindOf('GitRepo', labelledBy(`${GROUP}/repo-name`, BUNDLE_NAMESPACE)),
  kindOf('HelmOp', labelledBy(`${GROUP}/fleet-helm-name`, BUNDLE_NAMESPACE)),
];
