// The bindings of pkg/kapp/config/default.go, kapp a89576c5, and the later one for ServiceAccount tokens.

import { CLUSTER_ROLE, CONFIG_MAP, CRD, NAMESPACE, ROLE, SECRET, SERVICE_ACCOUNT } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { say } from '../../util/prose';
import { NO_DEFAULTS, TOKEN_ACCOUNT } from './annotations';
import { type Binding, type Bindings, isCustom, type ResourceMatcher } from './binding';

const PREFIX = 'change-groups.kapp.k14s.io/';

type Test = (object: KubeObject) => boolean;

function ofKinds(...kinds: string[]): Test {
  const set = new Set(kinds);
  return ({ groupKind }) => set.has(groupKind);
}

const isCrd = ofKinds(CRD);
const isNamespace = ofKinds(NAMESPACE);
const isAccount = ofKinds(SERVICE_ACCOUNT);
const isStorage = ofKinds('PersistentVolume', 'PersistentVolumeClaim');
const isRole = ofKinds(ROLE, CLUSTER_ROLE);
const isBinding = ofKinds('RoleBinding.rbac.authorization.k8s.io', 'ClusterRoleBinding.rbac.authorization.k8s.io');
const isRbac: Test = (object) => isRole(object) || isBinding(object);
const isAlwaysPodRelated = ofKinds(
  ...[SERVICE_ACCOUNT, SECRET, CONFIG_MAP, 'ResourceQuota', 'LimitRange', 'PriorityClass.scheduling.k8s.io'],
  ...['NetworkPolicy.networking.k8s.io', 'NetworkPolicy.extensions'],
  ...['PodSecurityPolicy.policy', 'PodSecurityPolicy.extensions'],
);
const wasPodRelated = ofKinds('PodDisruptionBudget.policy', 'RuntimeClass.node.k8s.io');
const isPodRelated: Test = (object) => isAlwaysPodRelated(object) || (wasPodRelated(object) && object.version !== 'v1');

const GROUPS: Readonly<Record<string, Test>> = {
  crds: isCrd,
  'crds-{crd-group}-{crd-kind}': isCrd,
  namespaces: isNamespace,
  'namespaces-{name}': isNamespace,
  // kapp asks for the apiVersion storage/v1, which no StorageClass has.
  'storage-class': () => false,
  storage: isStorage,
  'rbac-roles': isRole,
  'rbac-role-bindings': isBinding,
  rbac: isRbac,
  'pod-related': isPodRelated,
  serviceaccount: isAccount,
  'secret-associated-with-sa': ({ groupKind, annotations }) => groupKind === SECRET && TOKEN_ACCOUNT in annotations,
  'kapp-controller-app': ofKinds('App.kappctrl.k14s.io'),
  'kapp-controller-packageinstall': ofKinds('PackageInstall.packaging.carvel.dev'),
};

interface DefaultRule {
  says: string;
  /** Maps the first three words of a rule to the groups that it names. */
  rules: Readonly<Record<string, readonly string[]>>;
  matches: ResourceMatcher;
  isMandatory?: true;
  /** The rule holds even for an object that disables kapp's default rules. */
  isAlwaysOn?: true;
}

const PACKAGES = ['kapp-controller-packageinstall', 'kapp-controller-app'];

/** In kapp's order. If two rules would make a cycle, the later one wins. */
const RULES: readonly DefaultRule[] = [
  {
    says: 'a custom resource follows its CRD',
    rules: { 'upsert after upserting': ['crds-{api-group}-{kind}'] },
    matches: isCustom,
    isMandatory: true,
  },
  {
    says: 'token Secrets follow all ServiceAccounts',
    rules: { 'upsert before upserting': ['secret-associated-with-sa'] },
    matches: isAccount,
    isMandatory: true,
    isAlwaysOn: true,
  },
  { says: 'CRDs go after all custom resources', rules: { 'delete before deleting': ['crds'] }, matches: isCustom },
  {
    says: 'objects of built-in kinds go after all CRDs',
    rules: { 'delete after deleting': ['crds'] },
    matches: (object) => !isCustom(object) && !isCrd(object),
  },
  {
    says: 'an object follows its Namespace',
    rules: { 'upsert after upserting': ['namespaces-{namespace}'] },
    matches: (_, namespace) => namespace !== '',
    isMandatory: true,
  },
  {
    says: 'a Namespace goes after its ServiceAccounts',
    rules: { 'delete before deleting': ['namespaces-{namespace}'] },
    matches: isAccount,
  },
  { says: 'bindings follow all roles', rules: { 'upsert after upserting': ['rbac-roles'] }, matches: isBinding },
  {
    says: 'ServiceAccounts and RBAC are there before Apps and PackageInstalls, and go after them',
    rules: { 'upsert before upserting': PACKAGES, 'delete after deleting': PACKAGES },
    matches: (object) => isAccount(object) || isRbac(object),
  },
  {
    says: 'volumes and claims follow the group storage-class',
    rules: { 'upsert after upserting': ['storage-class'] },
    matches: isStorage,
    isAlwaysOn: true,
  },
  {
    says: 'other namespaced objects follow all configuration, accounts, RBAC and storage',
    rules: { 'upsert after upserting': ['pod-related', 'rbac', 'storage-class', 'storage'] },
    matches: (object, namespace) => namespace !== '' && !isStorage(object) && !isRbac(object) && !isPodRelated(object),
    isAlwaysOn: true,
  },
];

const EVIDENCE = "kapp's default rule";

function bindingsOf({ says, rules, matches, isMandatory, isAlwaysOn }: DefaultRule, at: number): Binding[] {
  const because = say`by ${EVIDENCE} ${says}`;
  const ground = { evidence: EVIDENCE, because, source: 'tool' as const, priority: isMandatory ? undefined : at };
  const isOn: ResourceMatcher = (object, namespace) =>
    !(NO_DEFAULTS in object.annotations) && matches(object, namespace);
  return Object.entries(rules).flatMap(([words, groups]) =>
    groups.map((group) => ({ text: `${words} ${PREFIX}${group}`, matches: isAlwaysOn ? matches : isOn, ground })),
  );
}

export const DEFAULTS: Bindings = {
  groups: Object.entries(GROUPS).map(([name, matches]) => ({
    text: PREFIX + name,
    matches,
    ground: { evidence: EVIDENCE, because: [], source: 'tool' },
  })),
  rules: RULES.flatMap(bindingsOf),
};

/** A Config's rules outrank every default rule. */
export const CONFIG_PRIORITY = RULES.length;

/** kapp's default groups are often empty, which is no fault. */
export const isDefaultGroup = (name: string): boolean =>
  DEFAULTS.groups.some(({ text }) => (text.includes('{') ? name.startsWith(text.replace(/\{.*/, '')) : name === text));
