import type { KindDescription, References } from './format';
import { NO_REFERENCES } from './format';

/** Rules to add to the user's References for one kind. With no rules, it declares the kind's rules complete. */
export interface SuggestedReference extends Pick<KindDescription, 'references' | 'ignore'> {
  groupKind: string;
}

function joined<T>(earlier: readonly T[] = [], later: readonly T[] = []): T[] {
  return [...new Map([...earlier, ...later].map((one) => [JSON.stringify(one), one])).values()];
}

/** Adds the suggestions to the last file, which overrides the others. */
export function taught(files: readonly References[], suggestions: readonly SuggestedReference[]): References[] {
  const last = files.at(-1) ?? NO_REFERENCES;
  const kinds = { ...last.kinds };
  for (const { groupKind, references, ignore } of suggestions) {
    const { partial, ...entry } = kinds[groupKind] ?? {};
    // Confirming or dismissing one field says nothing about the kind's other fields.
    const isPartial = Boolean(references?.length || ignore?.length) && (partial || !(groupKind in kinds));
    kinds[groupKind] = {
      ...(isPartial && { partial: true }),
      ...entry,
      ...(references && { references: joined(entry.references, references) }),
      ...(ignore && { ignore: joined(entry.ignore, ignore) }),
    };
  }
  return [...files.slice(0, -1), { ...last, kinds }];
}
