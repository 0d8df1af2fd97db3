import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { plainText } from '../../src/core/util/prose';
import { boardOf } from '../support/board';
import { live } from '../support/builders';

const example = (name) => readFileSync(`src/app/inputs/examples/${name}.yaml`, 'utf8');
const kindOf = (id) => /\|(\w+)/.exec(id)[1];
const told = (edges) => edges.map(({ from, to, type }) => `${kindOf(from)} ${type} ${kindOf(to)}`);

const cluster = live('Cluster.cluster.x-k8s.io/ns/c');
const machine = live('Machine.cluster.x-k8s.io/ns/m', { owners: [cluster] });
const lost = (count) => Array.from({ length: count }, (_, at) => live(`Service/ns/lb-${at}`, { owners: [cluster] }));

describe('the edges that are drawn unasked', () => {
  const aws = boardOf(example('aws-cluster'));

  it('lead to every card from the group before it', () => {
    const { edges } = aws.wiring();
    const lanes = aws.view.swimlanes.filter(({ isExcluded }) => !isExcluded);
    for (const [at, { cards }] of lanes.slice(1).entries())
      for (const { id } of cards)
        expect(edges.some(({ from, to }) => to === id && from.startsWith(`${lanes[at].name}|`))).toBe(true);
  });

  it('have no references where owners decide the groups, until all are asked for', () => {
    const [main, all] = [false, true].map((showsAll) => told(aws.wiring({ showsAll }).edges));
    expect(main.filter((edge) => edge.includes(' reference '))).toEqual([]);
    expect(all).toContain('AWSMachineTemplate reference MachineDeployment');
  });

  it("leave out an owner that also owns the object's other owner, until the card is picked", () => {
    const { engine, view, wiring } = boardOf([cluster, machine, live('Secret/ns/s', { owners: [cluster, machine] })]);
    expect(told(wiring().edges)).toEqual(['Cluster ownerReference Machine', 'Machine ownerReference Secret']);
    expect(told(engine.edges(view.swimlanes[2].cards[0].id))).toContain('Cluster ownerReference Secret');
  });

  it('do not lead from a Namespace to what needs something else in it', () => {
    const edges = told(boardOf(example('web-shop'), { lanes: 'single' }).wiring().edges);
    expect(edges).toContain('Namespace need ServiceAccount');
    expect(edges).not.toContain('Namespace need Deployment');
  });

  it('are limited to the lanes that were asked for', () => {
    const chain = [cluster];
    for (let at = 0; at < 200; at++) chain.push(live(`Secret/ns/s${at}`, { owners: [chain.at(-1)] }));
    const { edges, reasons } = boardOf(chain).wiring({ firstLane: 100, lastLane: 109 });
    expect([edges.length, reasons.size]).toEqual([11, 10]);
  });

  it('say why a lane follows another, where they decide that', () => {
    expect([...aws.wiring().reasons.values()].slice(0, 3)).toEqual([
      'no owner to wait for',
      'after owners in Group 1: Cluster, ClusterResourceSet and AWSClusterStaticIdentity',
      'after owners in Group 2: KubeadmControlPlane and MachineDeployment',
    ]);
    const reasonsUnder = (lanes) => [...boardOf(example('web-shop'), { lanes }).wiring().reasons.values()];
    expect(reasonsUnder('references')[1]).toBe('after needs in Level 1: Namespace and StorageClass');
    expect(reasonsUnder('helm')).toEqual(['', '']);
  });
});

describe('what is at risk', () => {
  const secret = live('Secret/ns/s', { owners: [cluster] });
  const { engine, view } = boardOf([cluster, machine, secret, ...lost(1), live('ConfigMap/ns/stray')]);

  it('has the first lane, and what rightly stays has the last', () => {
    expect(view.swimlanes.map(({ name, cards }) => [name, ...cards.map(({ kind, step }) => step ?? kind)])).toEqual([
      ['Not moved, at risk', 'Service'],
      ['Group 1', 1],
      ['Group 2', 2, 3],
      ['Not moved', 'ConfigMap'],
    ]);
    expect(engine.rows('', 0, 9).map(({ name }) => name)).toEqual(['lb-0', 'c', 's', 'm', 'stray']);
  });

  it('does not shift the groups in explanations or drops', () => {
    expect(engine.inspect({ objectId: 'Secret/ns/s' }).why.map(plainText)[1]).toContain('It is in group 2');
    const drop = (toLane) => engine.answerDrop({ lane: 2, toLane, from: 1, count: 1, to: 0, as: 'kind' });
    expect(drop(2).order.first[0]).toMatchObject({ kind: 'Machine' });
    expect(plainText(drop(1).caption[0])).toMatch(/puts it in group 2/);
    expect(plainText(drop(0).caption[0])).toMatch(/never whether it is/);
  });

  it('is what a count in the verdict leads to', () => {
    const { lost: first, warnings } = view.firstProblems;
    const { findings } = engine.findings(first.page);
    expect(findings.find(({ cause }) => cause === first.cause).code).toBe('garbage-collected');
    expect(warnings).toBeUndefined();
  });
});

describe('the findings of a picture', () => {
  const entriesFor = (count) => {
    const { problems, omitted } = boardOf([cluster, ...lost(count)]).engine.problemTexts();
    const entries = problems.flatMap((problem) => problem.entries).filter(({ objects }) => /^Service/.test(objects[0]));
    return { entries, omitted };
  };

  it('give each of a few objects its full name and its own sentence', () => {
    expect(entriesFor(2).entries).toEqual(
      [0, 1].map((at) => ({
        objects: [`Service ns/lb-${at}`],
        sentence: expect.stringContaining(`Service lb-${at} will be deleted`),
      })),
    );
  });

  it('name all of many under one sentence, and count those beyond the limit', () => {
    const { entries, omitted } = entriesFor(5100);
    expect(entries).toHaveLength(1);
    expect(entries[0].objects.length).toBeGreaterThan(4990);
    expect(entries[0].objects.length + omitted).toBe(5100);
  });
});
