import type { ReactElement } from 'react';
import { counted } from '../../core/util/prose';
import type { PlanView, StrategyName } from '../../view/types';
import { useOrderChoices } from '../store/choices';
import { STRATEGY_NAMES, STRATEGY_TITLES, setLanes, useOrderFile, useResolved } from '../store/order';
import { changeSettings, useWorkspace } from '../store/workspace';
import { type Option, Select } from '../ui/Select';

const EDITED = 'edited';
const BY_INPUT = 'input';

/** A select sends no event for the option that it shows, so it shows a preset only while its lanes apply too. */
function OrderSelect(): ReactElement {
  const { choices, current, isWhole, editedLabel, choose } = useOrderChoices();
  const own = { value: EDITED, label: current ? `${current.label} (rules only)` : editedLabel };
  const onChange = (value: string): void => {
    const choice = choices.find((one) => one.value === value);
    if (choice) choose(choice.settings);
  };
  return (
    <Select
      label="Order"
      value={current && isWhole ? current.value : EDITED}
      options={isWhole ? choices : [own, ...choices]}
      onChange={onChange}
    />
  );
}

export function NamespaceSelect({ view }: { view: PlanView }): ReactElement | null {
  const value = useWorkspace(({ settings }) => settings.namespace) ?? view.namespace;
  if (value === undefined || view.namespace === undefined) return null;
  const isListed = value === '' || view.namespaces.some(({ name }) => name === value);
  const several = view.namespaces.filter(({ clusters }) => clusters > 0).length > 1;
  const options = [...view.namespaces, ...(isListed ? [] : [{ name: value, clusters: 0 }])].map(
    ({ name, clusters }) => ({
      value: name,
      label: several && clusters > 0 ? `${name} (${counted(clusters, 'Cluster')})` : name,
    }),
  );
  return (
    <Select
      label="Namespace"
      value={value}
      options={[...options, { value: '', label: 'All namespaces' }]}
      onChange={(namespace) => changeSettings({ namespace })}
    />
  );
}

/** With objects loaded, this shows the lanes in use, even if the user did not choose them. */
function LanesSelect({ hasObjects }: { hasObjects: boolean }): ReactElement {
  const { lanes } = useResolved();
  const chosen = useOrderFile().lanes;
  const options: Option<StrategyName | typeof BY_INPUT>[] = [
    ...(chosen || !hasObjects ? ([{ value: BY_INPUT, label: 'Whatever suits the input' }] as const) : []),
    ...STRATEGY_NAMES.map((value) => ({ value, label: STRATEGY_TITLES[value] })),
  ];
  return (
    <Select
      label="Group by"
      value={hasObjects ? lanes : (chosen ?? BY_INPUT)}
      options={options}
      onChange={(value) => setLanes(value === BY_INPUT ? undefined : value)}
    />
  );
}

export function PlanOptionsForm({ view }: { view: PlanView | undefined }): ReactElement {
  const hasObjects = view !== undefined && view.totals.objects > 0;
  return (
    <>
      <OrderSelect />
      <LanesSelect hasObjects={hasObjects} />
    </>
  );
}
