/** `copy` is for files from an old workspace, which kept too little of them. */
export const BUILDERS = ['kustomize', 'helm', 'template', 'copy'] as const;

/** A part of the input that a tool has to render first. Until then, the plan is not of what gets applied. */
export interface Unrendered {
  builder: (typeof BUILDERS)[number];
  /** Overlays, charts or templates. */
  paths: string[];
}

export function joinUnrendered(all: readonly Unrendered[]): Unrendered[] {
  return BUILDERS.flatMap((builder) => {
    const paths = [...new Set(all.flatMap((one) => (one.builder === builder ? one.paths : [])))];
    return paths.length > 0 ? [{ builder, paths }] : [];
  });
}
