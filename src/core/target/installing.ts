// The commands that install, upgrade or configure a provider, for each installer.

import type { Fix } from '../findings/finding';
import { kubectl, kubectlPatch } from '../findings/fixes/kubectl';
import { NAMESPACE } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import type { Installer, ProviderRecord } from '../kube/providerRecords';
import { OPERATOR_GROUP, PROVIDER_TYPES, TURTLES_GROUP } from '../kube/providerRecords';
import type { Json } from '../util/json';
import { say } from '../util/prose';
import { shellCommand } from '../util/shell';
import { commandFix, onCluster, TARGET_CAVEAT } from './clusterCommands';

/** A plain apply would take the labels off a namespace that is there already. */
const APPLY = 'kubectl apply --server-side --field-manager=moveorder -f -';

const SUMMARY = say`Give the target the source's versions.`;

function clusterctlFix(verb: string[], wanted: readonly ProviderRecord[]): Fix {
  const flags = wanted.flatMap(({ type, name, version }) => [
    `--${PROVIDER_TYPES[type].word}`,
    version ? `${name}:${version}` : name,
  ]);
  return commandFix(SUMMARY, [onCluster('target', shellCommand('clusterctl', ...verb, ...flags))], [TARGET_CAVEAT]);
}

function manifestOf({ object, type, name, label, version }: ProviderRecord, installer: Installer): Json {
  const { namespace } = object;
  const spec: Json = version ? { version } : {};
  return installer === 'turtles'
    ? {
        apiVersion: `${TURTLES_GROUP}/v1alpha1`,
        kind: 'CAPIProvider',
        metadata: { name: label, namespace },
        spec: { name, type: PROVIDER_TYPES[type].inTurtles, ...spec },
      }
    : { apiVersion: `${OPERATOR_GROUP}/v1alpha2`, kind: type, metadata: { name, namespace }, spec };
}

export function installFix(wanted: readonly ProviderRecord[], installer: Installer): Fix {
  if (installer === 'clusterctl') return clusterctlFix(['init'], wanted);
  const commands = wanted.map((one) => {
    const namespace = { apiVersion: 'v1', kind: NAMESPACE, metadata: { name: one.object.namespace } };
    const list = { apiVersion: 'v1', kind: 'List', items: [namespace, manifestOf(one, installer)] };
    return `${shellCommand('printf', '%s', JSON.stringify(list))} | ${onCluster('target', APPLY)}`;
  });
  return commandFix(SUMMARY, commands, [
    say`A provider that needs variables or credentials also needs a ${{ code: 'spec.configSecret' }}, and one that the operator does not know needs a ${{ code: 'spec.fetchConfig' }}.`,
    TARGET_CAVEAT,
  ]);
}

/** `held` is the target's record of an older version. All have the same installer. */
export function upgradeFix(pairs: readonly { wanted: ProviderRecord; held: ProviderRecord }[]): Fix {
  if (pairs.every(({ held }) => held.installer === 'clusterctl'))
    return clusterctlFix(
      ['upgrade', 'apply'],
      pairs.map(({ wanted }) => wanted),
    );
  const commands = pairs.map(({ wanted: { version }, held }) =>
    onCluster('target', kubectlPatch(held.object, 'merge', { spec: { version } })),
  );
  return commandFix(SUMMARY, commands, [
    say`If Helm or a GitOps tool writes these objects, change the version there instead.`,
    TARGET_CAVEAT,
  ]);
}

/** The operator would undo an edit of the Deployment. Old releases replace the flag, so `settings` are repeated. */
export function gateFix(
  gate: string,
  settings: readonly string[],
  controller: KubeObject,
  record: ProviderRecord | undefined,
): Fix {
  if (!record || record.installer === 'clusterctl')
    return commandFix(
      say`Set ${{ code: `${gate}=true` }} in the controller's ${{ code: '--feature-gates' }}.`,
      [onCluster('target', kubectl('edit', controller))],
      [TARGET_CAVEAT],
    );
  const pairs = [...settings, `${gate}=true`].map((one) => one.split('='));
  const featureGates = Object.fromEntries(pairs.map(([name = '', value = '']) => [name, /^(true|t|1)$/i.test(value)]));
  return commandFix(
    say`Have the operator switch ${{ code: gate }} on.`,
    [onCluster('target', kubectlPatch(record.object, 'merge', { spec: { manager: { featureGates } } }))],
    [TARGET_CAVEAT],
  );
}
