import type { Document } from '../kube/identify';
import { isMapping, type Json, listAt, textAt, valueAt } from '../util/json';
import { folderOf, normalised } from './paths';

/** What a kustomization says about the files around it. Paths are normalised. */
export interface Kustomization {
  folder: string;
  isComponent: boolean;
  /** Manifests, and the folders of other kustomizations. */
  resources: string[];
  patches: string[];
  /** What generators, transformers and charts read. */
  inputs: string[];
  /** Building it gives something other than its own files unchanged. */
  changesObjects: boolean;
  /** It sets the namespace or changes names, so two equal ids in its files need not clash. */
  renames: boolean;
}

const FILE_NAME = /(^|[/\\])(kustomization\.ya?ml|Kustomization)$/;
const INERT = ['apiVersion', 'kind', 'metadata', 'resources', 'bases', 'sortOptions', 'buildMetadata'];

/** Kustomize needs neither apiVersion nor kind. Flux has a Kustomization too, which is an object. */
function isKustomization(value: Json, path: string): boolean {
  const apiVersion = textAt(value, 'apiVersion');
  if (apiVersion) return apiVersion.startsWith('kustomize.config.k8s.io/');
  return FILE_NAME.test(path) && isMapping(value) && !valueAt(value, 'spec');
}

export function kustomizationIn(documents: readonly Document[], path: string): Kustomization | undefined {
  const value = documents[0]?.value;
  if (!isMapping(value) || !documents.every((one) => isKustomization(one.value, path))) return undefined;
  const folder = folderOf(path);
  const entries = (...keys: string[]): Json[] => keys.flatMap((key) => listAt(value, key));
  const located = (names: readonly Json[]): string[] =>
    names
      .map((name) => (typeof name === 'string' ? name : textAt(name, 'path')))
      .filter(Boolean)
      .map((name) => normalised(`${folder}/${name}`));
  const generated = entries('configMapGenerator', 'secretGenerator')
    .flatMap((generator) => [...listAt(generator, 'files'), ...listAt(generator, 'envs')])
    .map((name) => (typeof name === 'string' ? name.slice(name.indexOf('=') + 1) : name));
  const values = entries('helmCharts').flatMap((chart) => [
    textAt(chart, 'valuesFile'),
    ...listAt(chart, 'additionalValuesFiles'),
  ]);
  const isSet = (key: string): boolean => Object.keys(value[key] ?? {}).length > 0;
  return {
    folder,
    isComponent: value.kind === 'Component',
    resources: located(entries('resources', 'bases', 'components')),
    patches: located(entries('patches', 'patchesStrategicMerge', 'patchesJson6902')),
    inputs: located([
      ...entries('generators', 'transformers', 'validators', 'replacements', 'configurations', 'crds'),
      value.openapi ?? null,
      ...generated,
      ...values,
    ]),
    changesObjects:
      Object.keys(value).some((key) => !INERT.includes(key) && isSet(key)) ||
      entries('resources', 'bases').some((name) => typeof name === 'string' && name.startsWith('..')),
    renames: ['namespace', 'namePrefix', 'nameSuffix', 'transformers'].some(isSet),
  };
}
