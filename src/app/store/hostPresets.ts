import { create } from 'zustand';
import type { Imported } from '../../core/order/imported';
import type { OrderFile } from '../../core/order/kindOrder';
import { lazy } from '../../core/util/collections';
import { engine, retried } from './engine';
import { hostFiles } from './hostFiles';

export interface HostPresets {
  presets: (OrderFile & { name: string })[];
  /** Files that could not be used, each with a sentence. */
  faults: { name: string; message: string }[];
}

/** The presets that a team has put beside the page. */
export const useHostPresets = create<HostPresets>(() => ({ presets: [], faults: [] }));

export const loadHostPresets = lazy(async (): Promise<HostPresets> => {
  const loaded: HostPresets = { presets: [], faults: [] };
  for (const file of await hostFiles()) {
    const { path, name = '' } = file;
    const read = file.fault ?? (await retried<Imported>(() => engine.readKindOrder(file.text)));
    if (typeof read === 'string') loaded.faults.push({ name, message: `${path}: ${read}` });
    else if (read.fault)
      loaded.faults.push({ name, message: `${path}, line ${read.fault.line}: ${read.fault.message}` });
    else loaded.presets.push({ ...read.order, name });
  }
  useHostPresets.setState(loaded);
  return loaded;
});
