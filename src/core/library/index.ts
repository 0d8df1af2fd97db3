// The package's entry. Its exports are a stable API, which api.d.ts spells out.

import { analyse } from '../analysis/analysis';
import { readInput } from '../analysis/input';
import { reportOf } from '../export/report';
import { Inventory } from '../graph/inventory';
import type { RawFile } from '../input/files';
import { identify } from '../kube/identify';
import type { KubeObject } from '../kube/object';
import { ObjectTypes } from '../kube/objectTypes';
import { strategyOf } from '../lanes/strategies';
import { toolOf } from '../lanes/tools';
import { rulesFor } from '../order/deletion';
import { fromDocument, isInvalid } from '../order/document';
import { importOrder } from '../order/import';
import type { KindOrder, OrderFile } from '../order/kindOrder';
import { PRESET_NAMES, type PresetName } from '../order/presetNames';
import { PRESETS } from '../order/presets';
import type { Selector } from '../order/selector';
import { plainKind } from '../order/selector';
import { arrange, sequenceOf } from '../plan/plan';
import type { Json } from '../util/json';
import { readReferences } from '../workspace/references';
import { settingsOfFile } from '../workspace/settings';
import type * as Api from './api';

/** Callers without types can pass anything, so an order is checked as a file's would be. */
function checked({ lanes: _, ...document }: Partial<Api.Preset>): KindOrder {
  const order = fromDocument(JSON.parse(JSON.stringify({ kind: 'KindOrder', ...document })));
  if (isInvalid(order)) throw new TypeError(`${['order', ...order.path].join('.')}: ${order.message}`);
  return order;
}

function imported(text: string, objects: readonly KubeObject[]): OrderFile {
  const result = importOrder(text, objects);
  if (result.fault) throw new TypeError(`order, line ${result.fault.line}: ${result.fault.message}`);
  return result.order;
}

/** A mistyped option must not turn a deletion into a creation. */
function directionOf({ delete: deletes = false, ...others }: Api.SortOptions, expected: string): true | undefined {
  const [unknown] = Object.keys(others);
  if (unknown) throw new TypeError(`${unknown}: No such option. Expected ${expected}.`);
  if (typeof deletes !== 'boolean') throw new TypeError('delete: Expected true or false.');
  return deletes || undefined;
}

export const plan: typeof Api.plan = async (files, { preset, namespace, order, references = '', ...others } = {}) => {
  const deletes = directionOf(others, 'preset, namespace, order, references or delete');
  if (!Array.isArray(files)) throw new TypeError('files: Expected an array of { name, text }.');
  if (typeof references !== 'string')
    throw new TypeError('references: Expected text. Join several files with a line of ---.');
  if (preset !== undefined && !PRESET_NAMES.includes(preset))
    throw new TypeError(`preset: Expected one of ${PRESET_NAMES.join(', ')}.`);
  if (namespace === '') throw new TypeError('namespace: It is empty.');
  const taught = readReferences(references);
  if (taught.fault) throw new TypeError(`references, line ${taught.fault.line}: ${taught.fault.message}`);
  const input = await readInput(
    files.map(({ name, text }, at): RawFile => {
      if (typeof name !== 'string' || typeof text !== 'string')
        throw new TypeError(`files[${at}]: Expected { name, text }, both strings.`);
      return { path: name, inFolder: false, size: text.length, bytes: async () => new TextEncoder().encode(text) };
    }),
  );
  const rules = typeof order === 'string' ? imported(order, input.inventory.objects) : order && checked(order);
  return reportOf(
    analyse(input, {
      preset,
      namespace,
      ...(rules && settingsOfFile(rules)),
      references: taught.files,
      delete: deletes,
      assumed: {},
    }),
  );
};

export const sort: typeof Api.sort = (objects, given, options = {}) => {
  const deletes = directionOf(options, 'delete');
  if (typeof given !== 'object' || !given)
    throw new TypeError('order: Expected a KindOrder, or a preset such as presets.flux.');
  const { tieBreak = 'flux', ...lists } = checked(given);
  const types = new ObjectTypes();
  const identified = objects.map((value, index): KubeObject => {
    const manifest = identify({ value: value as Json, line: 1, isJson: false, chartFile: '' }, '', types, index);
    if (typeof manifest === 'string') throw new TypeError(`objects[${index}]: ${manifest}`);
    return manifest;
  });
  const lanes = ('lanes' in given && given.lanes) || 'single';
  const strategy = strategyOf(lanes, lanes === 'single' ? undefined : toolOf(lanes, tieBreak), deletes);
  const assignment = strategy.assign(new Inventory(identified), { assumed: {}, delete: deletes });
  const planned = sequenceOf(arrange(assignment, rulesFor({ ...lists, tieBreak }, deletes)));
  // Objects that the tool would skip or keep go last, since `sort` returns every object.
  const sorted = new Set([...planned, ...identified]);
  return [...sorted].flatMap(({ index }) => objects.slice(index, index + 1));
};

function presetNamed(name: PresetName): Api.Preset {
  const { first, last, tieBreak, lanes, delete: deletion } = structuredClone(PRESETS[name]);
  const entry = (selector: Selector): string | Selector => plainKind(selector) ?? selector;
  return {
    first: first.map(entry),
    last: last.map(entry),
    tieBreak,
    ...(deletion && {
      delete:
        deletion === 'same'
          ? deletion
          : { ...deletion, first: deletion.first.map(entry), last: deletion.last.map(entry) },
    }),
    ...((lanes === 'helm' || lanes === 'argocd' || lanes === 'kapp' || lanes === 'cli-utils') && { lanes }),
  };
}

export const presets: typeof Api.presets = Object.fromEntries(
  PRESET_NAMES.map((name) => [name, presetNamed(name)]),
) as Record<PresetName, Api.Preset>;
