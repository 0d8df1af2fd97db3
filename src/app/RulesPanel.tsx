import { type ReactElement, useState } from 'react';
import { Mutators } from './mutators/Mutators';
import { Rules } from './rules/Rules';
import { RulesYaml } from './rules/RulesYaml';
import { useSteps } from './store/mutators';
import { Boundary } from './ui/Boundary';
import { Tabs } from './ui/Tabs';

export function RulesPanel(): ReactElement {
  const [tab, setTab] = useState<'rules' | 'yaml' | 'mutators'>('rules');
  const steps = useSteps().length;
  const tabs = [
    { id: 'rules', label: 'Rules', content: <Rules /> },
    { id: 'yaml', label: 'YAML', content: <RulesYaml />, keepsState: true },
    { id: 'mutators', label: steps > 0 ? `Mutators ${steps}` : 'Mutators', content: <Mutators />, keepsState: true },
  ] as const;
  return (
    <aside className="panel rules-panel" aria-label="The order">
      <Boundary what="The rules">
        <Tabs label="The order" tabs={tabs} current={tab} onChange={setTab} />
      </Boundary>
    </aside>
  );
}
