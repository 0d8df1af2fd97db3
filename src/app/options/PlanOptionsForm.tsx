import type { ReactElement } from 'react';
import { counted } from '../../core/util/prose';
import type { PlanView } from '../../view/types';
import { useOrderChoices } from '../store/choices';
import { useResolved } from '../store/order';
import { notify } from '../store/session';
import { changeSettings, undo, useWorkspace } from '../store/workspace';
import { Select } from '../ui/Select';

const EDITED = 'edited';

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

export function PlanOptionsForm({ view }: { view: PlanView | undefined }): ReactElement {
  const { lanes } = useResolved();
  const strategies = view?.strategies.map(({ name, title }) => ({ value: name, label: title })) ?? [];
  return (
    <>
      <OrderSelect />
      {view && view.totals.objects > 0 && (
        <>
          <Select
            label="Lanes"
            value={lanes}
            options={strategies}
            onChange={(chosen) => changeSettings({ lanes: chosen })}
          />
          <NamespaceSelect view={view} />
        </>
      )}
    </>
  );
}
