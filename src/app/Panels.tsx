import { type ReactElement, useState } from 'react';
import { Manifest } from './inspector/Manifest';
import { WhyHere } from './inspector/WhyHere';
import { Assumptions } from './options/Assumptions';
import { Rules } from './rules/Rules';
import { RulesYaml } from './rules/RulesYaml';
import { Problems } from './sources/Problems';
import { showDetails, useSession } from './store/session';
import { Boundary } from './ui/Boundary';
import { Tabs } from './ui/Tabs';

export function RulesPanel(): ReactElement {
  const [tab, setTab] = useState<'rules' | 'yaml'>('rules');
  const tabs = [
    { id: 'rules', label: 'Rules', content: <Rules /> },
    { id: 'yaml', label: 'YAML', content: <RulesYaml />, keepsState: true },
  ] as const;
  return (
    <aside className="panel rules-panel" aria-label="The order">
      <Boundary what="The rules">
        <Tabs label="The order" tabs={tabs} current={tab} onChange={setTab} />
      </Boundary>
    </aside>
  );
}

export function DetailsPanel(): ReactElement {
  const view = useSession((session) => session.view);
  const tab = useSession((session) => session.detailsTab);
  const findings = view && (
    <div className="column loose">
      <Problems sources={view.sources} />
      <Assumptions view={view} />
    </div>
  );
  const tabs = [
    { id: 'why', label: 'Why here', content: <WhyHere /> },
    { id: 'manifest', label: 'Manifest', content: <Manifest /> },
    { id: 'findings', label: 'Findings', content: findings },
  ] as const;
  return (
    <aside className="panel details-panel" aria-label="Details">
      <Boundary what="The details">
        <Tabs label="Details" tabs={tabs} current={tab} onChange={showDetails} />
      </Boundary>
    </aside>
  );
}
