const HUES: readonly [groups: RegExp, hue: string][] = [
  [/^$/, 'teal'],
  [/^(cluster\.x-k8s\.io|apps|batch)$/, 'blue'],
  [/^(bootstrap|controlplane)\.cluster\.x-k8s\.io$|^rbac\./, 'violet'],
  [/^infrastructure\.cluster\.x-k8s\.io$|networking\.k8s\.io$/, 'olive'],
  [/\.cluster\.x-k8s\.io$|^(admissionregistration|apiextensions)\./, 'plum'],
];

/** The `data-hue` for a kind's name. Related API groups share one. None is amber or red, which mean findings. */
export function hueOf(group: string): string {
  return HUES.find(([groups]) => groups.test(group))?.[1] ?? 'plain';
}
