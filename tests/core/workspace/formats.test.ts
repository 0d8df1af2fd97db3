import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { importOrder } from '../../../src/core/order/import';
import { parseSavedPresets, writeSavedPresets } from '../../../src/core/workspace/savedPresets';

// People keep such files. Add a sample for a new version; never edit one.
const frozen = (name) => readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url), 'utf8');

const ORDER = {
  name: 'credentials-first',
  first: [
    { group: '', version: 'v1', kind: 'Secret', namespace: 'fleet', name: 'cloud-key' },
    { labels: { tier: '1' } },
    { kind: 'Cluster' },
  ],
  last: [{ group: 'apps' }, { kind: 'ValidatingWebhookConfiguration' }],
  tieBreak: 'flux',
};

describe('what version 1 stored', () => {
  it.each(['kindorder-v1.yaml', 'kindorder-v1.json'])('opens whole: %s', (name) => {
    expect(importOrder(frozen(name), [])).toEqual({ order: ORDER, format: 'a KindOrder', notes: [] });
  });

  it('opens whole: saved presets', () => {
    expect(parseSavedPresets(frozen('saved-presets-v1.json'))).toEqual({
      presets: [
        { name: 'credentials-first', lanes: 'move', order: ORDER },
        { name: 'as written', lanes: 'single', order: { name: 'as written', first: [], last: [], tieBreak: 'tilt' } },
      ],
      unreadable: [],
    });
  });
});

describe('saved presets', () => {
  it('start empty', () => {
    expect(parseSavedPresets(null)).toEqual({ presets: [], unreadable: [] });
  });

  it('write back the entries that they cannot read', () => {
    const stored = JSON.parse(frozen('saved-presets-v1.json'));
    stored.presets.push(null, { ...stored.presets[0], lanes: 'unheard-of' });
    const saved = parseSavedPresets(JSON.stringify(stored));
    expect(saved.unreadable).toHaveLength(2);
    expect(JSON.parse(writeSavedPresets(saved))).toEqual(stored);
  });

  it.each([
    ['{"version": 2}', 'A newer Move Order saved the presets in this browser.'],
    ['{"version": 1, "pres', 'The presets saved in this browser are damaged.'],
    ['null', 'The presets saved in this browser are damaged.'],
  ])('give a reason for %s', (text, reason) => {
    expect(parseSavedPresets(text)).toBe(reason);
  });
});
