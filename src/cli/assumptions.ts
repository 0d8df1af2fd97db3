import { type Command, InvalidArgumentError } from 'commander';
import { CHOICES, type CrdLabels, type Settings } from '../core';

export interface AssumptionFlags {
  predictOwners?: boolean;
  assumeCrd?: Record<string, CrdLabels>;
  providerNamespaces?: string[];
  asBackup?: boolean;
  var?: Record<string, string>;
}

function withCrd(text: string, earlier: Record<string, CrdLabels> = {}): Record<string, CrdLabels> {
  const [, groupKind, given] = /^([A-Z][A-Za-z\d-]*\.[^=]+)=(.*)$/.exec(text) ?? [];
  const labels = CHOICES.crdLabels.find((known) => known === given);
  if (!groupKind || !labels)
    throw new InvalidArgumentError(`Expected Kind.group= and one of ${CHOICES.crdLabels.join(', ')}.`);
  return { ...earlier, [groupKind]: labels };
}

/** The value comes from the environment, as for clusterctl, since it is often a password. */
function withVariable(name: string, earlier: Record<string, string> = {}): Record<string, string> {
  const value = process.env[name];
  if (value === undefined) throw new InvalidArgumentError('Expected the name of an environment variable that is set.');
  return { ...earlier, [name]: value };
}

export function withAssumptionFlags(command: Command): Command {
  return command
    .option('--no-predict-owners', 'for input without uids, do not predict the owners that controllers will set')
    .option(
      '--assume-crd <kind=labels>',
      `for a CRD that is not loaded: ${CHOICES.crdLabels.join(', ')}; may be repeated`,
      withCrd,
    )
    .option(
      '--provider-namespaces <a,b>',
      "the infrastructure providers' namespaces, if no Provider is loaded",
      (text) => text.split(',').filter(Boolean),
    )
    .option('--as-backup', "read the input as a --to-directory backup (default: by the files' names)")
    .option('--no-as-backup', 'do not read it as a backup')
    .option('--var <name>', "fill a template's placeholder from the environment; may be repeated", withVariable);
}

export function assumedByFlags(flags: AssumptionFlags): Pick<Settings, 'assumed' | 'variables'> {
  const { predictOwners, assumeCrd: crds, providerNamespaces, asBackup: backup } = flags;
  return { assumed: { predictOwners, crds, providerNamespaces, backup }, variables: flags.var };
}
