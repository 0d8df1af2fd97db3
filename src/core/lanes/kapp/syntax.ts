// change_rule.go, change_group.go and change_group_name.go in pkg/kapp/diffgraph.

import type { KubeObject } from '../../kube/object';
import { textAt } from '../../util/json';

export interface ChangeRule {
  /** The rule applies when the object is deleted. */
  deletes: boolean;
  order: 'before' | 'after';
  /** The rule refers to the deletion of the group. */
  groupDeletes: boolean;
  group: string;
}

const RULE = /^(upsert|delete) (before|after) (upserting|deleting) ([^ ]+)$/;
const PREFIX = /^[a-z\d]([-a-z\d]*[a-z\d])?$/;
const NAME = /^[A-Za-z\d]([-\w.]*[A-Za-z\d])?$/;

/** A group name is like a label key, but of any length. */
export function isGroupName(text: string): boolean {
  const [name = '', prefix, ...rest] = text.split('/').reverse();
  return rest.length === 0 && NAME.test(name) && (prefix?.split('.').every((part) => PREFIX.test(part)) ?? true);
}

export function ruleIn(text: string): ChangeRule | undefined {
  const [, action, order, target, group = ''] = RULE.exec(text) ?? [];
  if (!isGroupName(group)) return undefined;
  return {
    deletes: action === 'delete',
    order: order === 'before' ? order : 'after',
    groupDeletes: target === 'deleting',
    group,
  };
}

/** An unknown or empty placeholder is left in, which makes the text invalid, as it is for kapp. */
export function filledIn(text: string, { group, kind, name, body }: KubeObject, namespace: string): string {
  if (!text.includes('{')) return text;
  const isCrd = kind === 'CustomResourceDefinition';
  const values: Record<string, string> = {
    '{api-group}': group,
    '{kind}': kind,
    '{name}': name,
    '{namespace}': namespace,
    '{crd-kind}': isCrd ? textAt(body, 'spec', 'names', 'kind') : '',
    '{crd-group}': isCrd ? textAt(body, 'spec', 'group') : '',
  };
  return text.replace(/\{[a-z-]+\}/g, (placeholder) => values[placeholder] || placeholder);
}
