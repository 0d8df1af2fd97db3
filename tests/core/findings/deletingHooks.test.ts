import { describe, expect, it } from 'vitest';
import { planTable } from '../../../src/core/analysis/planTable';
import { object } from '../../support/builders';
import { analysisOf } from '../../support/planning';
import { account, annotated, boundTo, finalized, hazards, operator, pods, rule } from './deletingSupport';

const on = (event, more = {}) => ({ 'helm.sh/hook': event, ...more });
const weighing = (weight) => ({ 'helm.sh/hook-weight': String(weight) });
const REMOVED = { 'helm.sh/hook-delete-policy': 'hook-succeeded' };
const app = object('ConfigMap/ops/app');
const job = (annotations, runsAs = 'sweep', command = []) =>
  annotated(annotations, object('Job.batch/ops/tidy', { spec: pods(runsAs, { containers: [{ command }] }) }));
const named = (name, annotations) => annotated(annotations, object(`ServiceAccount/ops/${name}`));

describe("a hook's ServiceAccount", () => {
  it.each([
    ['pre-delete', 'sweep', on('pre-delete'), undefined],
    ['pre-delete', 'tidy', on('pre-delete'), undefined],
    ['pre-delete', 'wipe', on('pre-delete'), 'error'],
    ['pre-delete', 'wipe', on('pre-delete', weighing(-1)), undefined],
    ['post-delete', 'sweep', on('post-delete', weighing(1)), 'error'],
    ['pre-delete', 'wipe', on('pre-install,pre-delete'), undefined],
    ['pre-delete', 'wipe', on('pre-install,pre-delete', REMOVED), 'error'],
    ['pre-delete', 'sweep', on('pre-install'), undefined],
    ['pre-delete', 'sweep', on('pre-install', REMOVED), 'error'],
    ['pre-delete', 'sweep', on('post-delete'), 'error'],
    ['post-delete', 'sweep', on('pre-delete'), undefined],
    ['post-delete', 'sweep', on('pre-delete', REMOVED), 'error'],
  ])('for %s, named %s, with %j', (event, name, annotations, severity) => {
    const input = [app, ...job(on(event), name), ...named(name, annotations)];
    expect(hazards(input, 'helm')).toEqual(severity ? [`${severity} Job/tidy`] : []);
  });

  it('is made with the hook by Argo CD, unless it is a hook of the sync that was removed', () => {
    const beside = (annotations) => hazards([app, ...job(on('pre-delete')), ...named('sweep', annotations)], 'argocd');
    expect(beside(on('pre-delete', weighing(5)))).toEqual([]);
    expect(beside({ 'argocd.argoproj.io/hook': 'Skip' })).toEqual([]);
    expect(beside(on('pre-install', REMOVED))).toEqual(['error Job/tidy']);
  });

  it('may exist already, but not if another is made for nobody', () => {
    expect(hazards([app, ...job(on('post-delete'))], 'helm')).toEqual([]);
    expect(hazards([app, ...job(on('post-delete')), ...named('swep', on('post-delete'))], 'helm')).toEqual([
      'warning Job/tidy',
    ]);
  });

  it('is of no use once its role is gone', () => {
    const [own, ...rights] = account('sweep', []);
    const hooks = [app, ...job(on('post-delete')), ...annotated(on('post-delete'), own)];
    expect(hazards([...hooks, ...rights], 'helm')).toEqual(['warning Job/tidy']);
    expect(hazards([...hooks, ...annotated(on('post-delete'), ...rights)], 'helm')).toEqual([]);
  });
});

describe('a hook that names the kind', () => {
  const bundle = [...operator([rule('example.com', ['widgets'])]), finalized(object('Widget.example.com/shop/left'))];
  const may = (verb, more = {}) => account('sweep', [{ ...rule('example.com', ['widgets'], [verb]), ...more }]);

  it.each([
    ['kubectl delete widgets --all', may('delete'), 'note'],
    ['kubectl delete widget/left', may('delete', { resourceNames: ['left'] }), 'note'],
    ['kubectl delete widget $NAME', may('delete'), 'note'],
    ['kubectl delete widget right', may('delete'), 'error'],
    ['kubectl delete widgets --all', may('list'), 'error'],
    ['kubectl delete widgets --all', [], 'note'],
    ['kubectl patch widget left -p finalizers', may('patch'), 'note'],
  ])('and runs "%s" (%#)', (script, rights, severity) => {
    const input = [...bundle, ...rights, ...job(on('pre-delete'), 'sweep', ['sh', '-c', script])];
    const { findings } = analysisOf(input, { preset: 'helm', delete: true }).review;
    expect(findings.map((one) => one.severity)).toEqual([severity]);
  });
});

describe('rights that are given to a Group or a User', () => {
  const widget = finalized(object('Widget.example.com/shop/left'));
  const bundle = [...operator([rule('example.com', ['widgets'])]), widget];

  it.each([
    ['Group', 'system:authenticated', 'note'],
    ['Group', 'system:serviceaccounts', 'note'],
    ['Group', 'system:serviceaccounts:ops', 'note'],
    ['User', 'system:serviceaccount:ops:sweep', 'note'],
    ['Group', 'system:serviceaccounts:shop', 'error'],
    ['Group', 'system:serviceaccount:ops:sweep', 'error'],
    ['User', 'system:serviceaccount:ops:other', 'error'],
    ['User', 'sweep', 'error'],
  ])('let a hook delete: %s %s', (kind, name, severity) => {
    const rights = boundTo(kind, name, account('sweep', [rule('example.com', ['widgets'], ['delete'])]));
    const running = (...command) => [...bundle, ...rights, ...job(on('pre-delete'), 'sweep', command)];
    const { findings } = analysisOf(running('kubectl delete widgets --all'), { preset: 'helm', delete: true }).review;
    expect(findings.map((one) => one.severity)).toEqual([severity]);
    expect(hazards(running(), 'helm')).toEqual([`${severity} Widget/left`]);
  });

  it.each([
    ['User', 'system:serviceaccount:ops:sweep', ['warning Job/tidy']],
    ['Group', 'system:serviceaccounts:ops', ['warning Job/tidy']],
    ['Group', 'system:authenticated', []],
  ])('are missed by a later hook, unless everybody has them: %s %s', (kind, name, expected) => {
    const [own, ...rights] = boundTo(kind, name, account('sweep', []));
    const hooks = [...job(on('post-delete')), ...annotated(on('post-delete'), own)];
    expect(hazards([...hooks, ...rights], 'helm')).toEqual(expected);
  });

  it.each([
    ['User', 'system:serviceaccount:ops:web', 'web', ['error Widget/left']],
    ['Group', 'system:serviceaccounts:ops', 'operator', ['error Widget/left']],
    ['Group', 'system:serviceaccounts:ops', 'web', []],
    ['Group', 'system:authenticated', 'operator', []],
  ])('show a controller only if they single it out: %s %s for %s', (kind, name, workload, expected) => {
    const running = boundTo(kind, name, operator([rule('example.com', ['widgets'])], workload));
    expect(hazards([...running, widget], 'helm')).toEqual(expected);
  });
});

it('does not count a hook that is run as deleted', () => {
  const analysis = analysisOf([app, ...job(on('pre-delete'))], { preset: 'helm', delete: true });
  expect(planTable(analysis)).toContain('1 deleted, 1 hook run.');
});
