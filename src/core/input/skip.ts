import type { Document } from '../kube/identify';
import { textAt } from '../util/json';
import { hasHelmAction } from './advice';
import type { Documents } from './documents';
import { hasSigns, textHasSigns } from './signs';
import { isToolVersion, settingsReason } from './toolSettings';
import { asUnrendered } from './unrendered';

export interface Skip {
  reason: string;
  /** Rendering it would give objects, so the plan lacks some. */
  isUnrendered?: true;
}

const NO_OBJECTS = 'Holds no Kubernetes objects.';

const isMeant = ({ value }: Document): boolean => hasSigns(value) && !settingsReason(value);

function isMeantAnywhere({ documents, faults }: Documents, text: string): boolean {
  if (documents.some(isMeant)) return true;
  if (faults.length === 0) return false;
  const versions = Array.from(text.matchAll(/^apiVersion: *["']?([\w./-]*)/gm), ([, version = '']) => version);
  return textHasSigns(text) && !(versions.length > 0 && versions.every(isToolVersion));
}

/** Excludes Helm templates, which get their own advice, and a bare `{{name}}`, which may just lack its quotes. */
function isJinjaOrYtt(path: string, text: string): boolean {
  if (/\{%|^#@ /m.test(text)) return true;
  return !hasHelmAction(text) && (/\{\{ /.test(text) || /(^|[/\\])templates[/\\]|\.j2\./.test(path));
}

export function settingsIn({ documents, faults }: Documents): string | undefined {
  if (faults.length > 0 || documents.some(isMeant)) return undefined;
  return documents.map(({ value }) => settingsReason(value)).find(Boolean);
}

/** Why a file that came with its folder is no manifest. Undefined if any part of it is one, however broken. */
export function skipInFolder(path: string, text: string, read: Documents): Skip | undefined {
  if (read.documents.some(({ value }) => textAt(value, 'metadata', 'uid'))) return undefined;
  const unrendered = asUnrendered(text, read);
  if (unrendered) {
    if (!isMeantAnywhere(unrendered, text)) return { reason: NO_OBJECTS };
    if (!isJinjaOrYtt(path, text)) return undefined;
    return { reason: 'A template that has not been rendered. Load its output instead.', isUnrendered: true };
  }
  if (isMeantAnywhere(read, text)) return undefined;
  if (read.faults.length > 0) return { reason: 'Not plain YAML or JSON, and has no sign of a Kubernetes object.' };
  return read.documents.length > 0 ? { reason: settingsIn(read) ?? NO_OBJECTS } : undefined;
}
