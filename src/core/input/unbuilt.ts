export const BUILDERS = ['kustomize', 'helm', 'template'] as const;

/** A part of the input that some tool has to turn into manifests first. A plan of it is not of what gets applied. */
export interface Unbuilt {
  builder: (typeof BUILDERS)[number];
  /** Overlays, charts or templates. */
  paths: string[];
  /** Objects or patches in it were left out, so manifests written from the rest would pass for the whole. */
  isPartial: boolean;
}

/** One for each builder. */
export function joinUnbuilt(all: readonly Unbuilt[]): Unbuilt[] {
  return BUILDERS.flatMap((builder) => {
    const own = all.filter((one) => one.builder === builder);
    const paths = [...new Set(own.flatMap((one) => one.paths))];
    return paths.length > 0 ? [{ builder, paths, isPartial: own.some(({ isPartial }) => isPartial) }] : [];
  });
}
