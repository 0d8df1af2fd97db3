/** Fields that some part of the plan reads. */
export interface Row {
  /** Absent means every kind. */
  kinds?: readonly string[];
  values?: readonly string[];
  /** Only whether there is something at these is kept. */
  presence?: readonly string[];
}

export const under = (root: string, ...paths: string[]): string[] => paths.map((path) => `${root}.${path}`);
export const annotations = (...keys: string[]): string[] => keys.map((key) => `metadata.annotations["${key}"]`);
export const selector = (root: string): string[] => [
  ...under(root, 'matchLabels', 'matchLabels.*', 'matchExpressions'),
  ...under(`${root}.matchExpressions[]`, 'key', 'operator', 'values[]'),
];
