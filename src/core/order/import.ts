import type { KubeObject } from '../kube/object';
import { type Parsed, parseOwnYaml } from '../kube/yaml';
import { lineOfPath } from '../kube/yamlLines';
import { fromDocument, type Invalid, isInvalid, looksLikeKindOrder } from './document';
import { faultAt, type Imported, type ImportedOrder } from './imported';
import { fromGo, looksLikeGo } from './importGo';
import { fromKustomization, looksLikeKustomization } from './importKustomize';
import { fromVelero, looksLikeVelero } from './importVelero';

/** Reads a KindOrder in YAML or JSON, and no other format. */
export function readKindOrder(text: string, parsed: Parsed = parseOwnYaml(text)): Imported {
  if (parsed.fault) {
    return faultAt(
      parsed.fault.line,
      `Cannot be parsed: ${parsed.fault.cause}. Expected YAML with the lists "first" and "last".`,
    );
  }
  const [document, ...more] = parsed.values.filter((value) => value !== null);
  const order = fromDocument(document);
  if (isInvalid(order)) return located(order, text);
  if (more.length > 0) return faultAt(1, `Expected one KindOrder, but this has ${more.length + 1} documents.`);
  return { order, format: 'a KindOrder', notes: [] };
}

/** Reads a KindOrder, a kustomization's `sortOptions`, Velero's priorities flag, or Go source. */
export function importOrder(text: string, objects: readonly KubeObject[]): Imported {
  const parsed = parseOwnYaml(text);
  const document = parsed.fault ? undefined : parsed.values.find((value) => value !== null);
  if (looksLikeKustomization(document)) return located(fromKustomization(document), text);
  if (looksLikeKindOrder(document)) return readKindOrder(text, parsed);
  if (looksLikeGo(text)) return fromGo(text);
  return looksLikeVelero(text) ? fromVelero(text, objects) : readKindOrder(text, parsed);
}

function located(result: ImportedOrder | Invalid, text: string): Imported {
  return isInvalid(result) ? faultAt(lineOfPath(text, result.path), result.message) : result;
}
