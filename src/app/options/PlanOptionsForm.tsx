import type { ReactElement } from 'react';
import { counted } from '../../core/util/prose';
import type { PlanView, StrategyName } from '../../view/types';
import { useOrderChoices } from '../store/choices';
import { STRATEGY_NAMES, STRATEGY_TITLES, setLanes, useOrderFile, useResolved } from '../store/order';
import { notify } from '../store/session';
import { changeSettings, undo, useWorkspace } from '../store/workspace';
import { type Option, Select } from '../ui/Select';

const EDITED = 'edited';
const BY_INPUT = 'input';

function OrderSelect(): ReactElement {
  const { choices, current, editedLabel } = useOrderChoices();
  const choose = (value: string): void => {
    const choice = choices.find((one) => one.value === value);
    if (!choice) return;
    changeSettings(choice.settings);
    if (!current)
      notify({
        tone: 'info',
        lines: [['That replaced your edited rules.']],
        actions: [{ label: 'Bring them back', run: undo }],
      });
  };
  return (
    <Select
      label="Order"
      value={current?.value ?? EDITED}
      options={current ? choices : [{ value: EDITED, label: editedLabel }, ...choices]}
      onChange={choose}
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

/** With objects loaded it names the lanes that they are in, whether those were chosen or not. */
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
