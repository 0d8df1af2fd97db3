import { expect, it } from 'vitest';
import { Engine } from '../../src/view/engine';

const FORMATS = {
  'a KindOrder in YAML': 'first: [Namespace, Secret]\nlast: [Service]',
  "Flux's JSON": '{"First": ["Namespace", "Secret"], "Last": ["Service"]}',
  'a kustomization': `kind: Kustomization
sortOptions:
  order: legacy
  legacySortOptions: {orderFirst: [Namespace, Secret], orderLast: [Service]}`,
  "Velero's flag": '--restore-resource-priorities=namespaces,secrets,-,services',
  'Go with line numbers and comments': `41 var ReconcileOrder = KindOrder{
42   First: []string{
43     "Namespace", // before "ConfigMap"
44     "Secret",
45   },
46   Last: []string{"Service"},
47 }`,
};

it.each(Object.entries(FORMATS))('imports %s', (_, text) => {
  const { first, last } = new Engine().importOrder(text).order;
  expect([first, last].map((rules) => rules.map(({ kind }) => kind))).toEqual([['Namespace', 'Secret'], ['Service']]);
});
