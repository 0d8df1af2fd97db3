import { cached } from '../util/collections';
import { KNOWN_KINDS } from './knownKinds';
import { groupKindOf, splitApiVersion } from './object';

export interface ObjectType {
  groupKind: string;
  group: string;
  version: string;
  kind: string;
  fault: string | undefined;
  /** The known kind that differs from this one in case alone. */
  meant: string | undefined;
}

const KNOWN_SPELLINGS = new Map(Array.from(KNOWN_KINDS.keys(), (known) => [known.toLowerCase(), known]));

const FLAGS = new Map([
  ['KindOrder', '--order'],
  ['References', '--references'],
  ['MutatorPipeline', '--mutators'],
]);

export function ownFileAdvice(apiVersion: string, kind: string): string | undefined {
  if (!apiVersion.startsWith('moveorder/')) return undefined;
  const flag = FLAGS.get(kind);
  const name = flag || kind === 'Workspace' ? kind : 'file';
  return `This is a ${name} of Move Order's, not a manifest. ${flag ? `Pass it with ${flag}, or open` : 'Open'} it by itself, in the app.`;
}

function faultIn(apiVersion: string, kind: string): string | undefined {
  const missing = Object.entries({ apiVersion, kind }).flatMap(([key, value]) => (value ? [] : key));
  if (missing.length > 0) return `This is not a Kubernetes object: it has no ${missing.join(' and no ')}.`;
  if (!/^[A-Za-z][A-Za-z\d-]*$/.test(kind))
    return 'The kind must be one word of ASCII letters and digits, such as Deployment.';
  if (!/^([^/\s]+\/)?[^/\s]+$/.test(apiVersion))
    return `The apiVersion of this ${kind} must be "version" or "group/version".`;
  return ownFileAdvice(apiVersion, kind);
}

/** Checks each type in an input once. Its objects then share the same strings, which are quick to compare. */
export class ObjectTypes {
  private readonly byVersion = new Map<string, Map<string, ObjectType>>();

  of(apiVersion: string, kind: string): ObjectType {
    const byKind = cached(this.byVersion, apiVersion, () => new Map<string, ObjectType>());
    return cached(byKind, kind, () => {
      const { group, version } = splitApiVersion(apiVersion);
      const groupKind = groupKindOf(group, kind);
      const meant = KNOWN_KINDS.has(groupKind) ? undefined : KNOWN_SPELLINGS.get(groupKind.toLowerCase());
      return { groupKind, group, version, kind, fault: faultIn(apiVersion, kind), meant };
    });
  }
}
