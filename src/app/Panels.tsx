import { type ReactElement, useState } from 'react';
import { FindingList, Findings } from './findings/Findings';
import { TriedFixes } from './findings/TriedFixes';
import { Manifest } from './inspector/Manifest';
import { WhyHere } from './inspector/WhyHere';
import { Assumptions } from './options/Assumptions';
import { Variables } from './options/Variables';
import { Rules } from './rules/Rules';
import { RulesYaml } from './rules/RulesYaml';
import { Problems } from './sources/Problems';
import { showDetails, useSession } from './store/session';
import { Boundary } from './ui/Boundary';
import { formatCount } from './ui/format';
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
  const alarms = view ? view.verdict.problems.error + view.verdict.problems.warning : 0;
  const findings = view && (
    <div className="column loose">
      <Problems sources={view.sources} />
      <TriedFixes />
      <Findings view={view} />
      <Assumptions view={view} />
      <Variables view={view} />
    </div>
  );
  const tabs = [
    { id: 'why', label: 'Why here', content: <WhyHere findings={(own) => <FindingList findings={own} />} /> },
    { id: 'manifest', label: 'Manifest', content: <Manifest /> },
    { id: 'findings', label: alarms > 0 ? `Findings ${formatCount(alarms)}` : 'Findings', content: findings },
  ] as const;
  return (
    <aside className="panel details-panel" aria-label="Details">
      <Boundary what="The details">
        <Tabs label="Details" tabs={tabs} current={tab} onChange={showDetails} />
      </Boundary>
    </aside>
  );
}
