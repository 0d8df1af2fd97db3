import { compareVersions, validate } from 'compare-versions';
import type { Finding, Fix } from '../findings/finding';
import { isKnownToLack } from '../graph/inventory';
import { PROVIDER } from '../kube/kinds';
import type { KubeObject } from '../kube/object';
import { groupBy } from '../util/collections';
import { textAt } from '../util/json';
import { listed, say } from '../util/prose';
import { shellCommand } from '../util/shell';
import { commandFix, findingOn, onCluster, TARGET_CAVEAT } from './finding';
import type { Sides } from './sides';

const FLAGS: Readonly<Record<string, string>> = {
  CoreProvider: '--core',
  BootstrapProvider: '--bootstrap',
  ControlPlaneProvider: '--control-plane',
  InfrastructureProvider: '--infrastructure',
  IPAMProvider: '--ipam',
  RuntimeExtensionProvider: '--runtime-extension',
  AddonProvider: '--addon',
};

const versionOf = ({ body }: KubeObject): string => textAt(body, 'version');
const keyOf = ({ body }: KubeObject): string => `${textAt(body, 'type')} ${textAt(body, 'providerName')}`;
const isAtLeast = (one: string, other: string): boolean =>
  validate(one) && validate(other) && compareVersions(one, other) >= 0;

function installFix(verb: string[], providers: readonly KubeObject[]): Fix[] {
  const flags = providers.flatMap((one) => [
    FLAGS[textAt(one.body, 'type')] ?? '--infrastructure',
    `${textAt(one.body, 'providerName')}:${versionOf(one)}`,
  ]);
  return [
    commandFix(
      say`Give the target the source's versions.`,
      [onCluster('target', shellCommand('clusterctl', ...verb, ...flags))],
      [TARGET_CAVEAT],
    ),
  ];
}

/** `checkTargetProviders` in mover.go. It does not ask whether anything uses the provider. */
export function missingProviders({ context, target }: Sides): Finding[] {
  const theirs = groupBy(target.ofKind(PROVIDER), keyOf);
  if (theirs.size === 0 && !isKnownToLack(target, PROVIDER)) return [];
  return context.graph.inventory.ofKind(PROVIDER).flatMap((provider) => {
    const versions = (theirs.get(keyOf(provider)) ?? []).map(versionOf);
    if (versions.some((version) => isAtLeast(version, versionOf(provider)))) return [];
    const isAbsent = versions.length === 0;
    return findingOn(provider, 'target-provider', {
      cause: `provider ${isAbsent ? 'absent' : 'older'}`,
      title: isAbsent ? say`The target lacks a provider` : say`A provider is older in the target`,
      message: say`clusterctl will refuse the move. The source has ${provider.name} ${versionOf(provider)}, and the target has ${isAbsent ? 'no such provider' : listed(versions)}.`,
      fixes: (providers) => installFix(isAbsent ? ['init'] : ['upgrade', 'apply'], providers),
    });
  });
}
