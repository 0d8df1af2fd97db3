import { describe, expect, it } from 'vitest';
import { parseFieldPath } from '../../../src/core/kube/fieldPath';
import { PROVIDER_FILES } from '../../../src/core/providers/builtIn';
import { kindsIn } from '../../../src/core/providers/format';
import { crd, live } from '../../support/builders';
import { report } from '../../support/planning';
import { cluster, SEEN } from '../findings/support';

const FACTS = PROVIDER_FILES.flatMap(kindsIn).flatMap(([groupKind, { statusOnly = [] }]) =>
  statusOnly.map((fact) => ({ groupKind, ...fact })),
);

function setAt(body, path) {
  const steps = parseFieldPath(path);
  const parent = steps.slice(0, -1).reduce((mapping, step) => (mapping[step] ??= {}), body);
  parent[steps.at(-1)] = 'set';
}

describe.each(FACTS)('$path of $groupKind', ({ groupKind, path, unless, outcome }) => {
  const id = `${groupKind}/fleet/x`;

  /** What is said of a dump in which the object has these fields. */
  function lost(fields, { moves = true } = {}) {
    const root = cluster();
    const object = live(id, { owners: moves ? [root] : [] });
    for (const field of fields) setAt(object, field);
    const { findings } = report([root, crd(groupKind, { labels: { [SEEN]: '' } }), object]);
    return findings.filter(({ code }) => code === 'status-lost');
  }

  it('is an error when the object moves', () => {
    expect(lost([path])).toMatchObject([{ severity: 'error', object: id, message: expect.stringContaining(outcome) }]);
  });

  it('is not mentioned when there is nothing to lose', () => {
    expect(lost(['status.ready'])).toEqual([]);
    expect(lost([path], { moves: false })).toEqual([]);
    if (unless) expect(lost([path, unless])).toEqual([]);
  });
});
