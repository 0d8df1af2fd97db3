import type { Manifest } from '../../kube/object';

/** Fields that some part of the plan reads. */
export interface FieldRow {
  /** Absent means every kind. */
  kinds?: readonly string[];
  /** Narrows it to the kinds of some API groups. */
  inGroup?(group: string, kind: string): boolean;
  values?: readonly string[];
  /** For these paths, only their presence is kept. */
  presence?: readonly string[];
}

export const under = (root: string, ...paths: string[]): string[] => paths.map((path) => `${root}.${path}`);
export const annotations = (...keys: string[]): string[] => keys.map((key) => `metadata.annotations["${key}"]`);
export const selector = (root: string): string[] => [
  ...under(root, 'matchLabels', 'matchLabels.*', 'matchExpressions'),
  ...under(`${root}.matchExpressions[]`, 'key', 'operator', 'values[]'),
];

export const isAbout = ({ kinds, inGroup }: FieldRow, { groupKind, group, kind }: Manifest): boolean =>
  (kinds?.includes(groupKind) ?? true) && (inGroup?.(group, kind) ?? true);
