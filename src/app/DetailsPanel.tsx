import type { ReactElement } from 'react';
import { formatNumber } from '../core/util/prose';
import { FindingList, Findings } from './findings/Findings';
import { TriedFixes } from './findings/TriedFixes';
import { Problems } from './inputs/Problems';
import { Changes } from './inspector/Changes';
import { ManifestTab } from './inspector/ManifestTab';
import { WhyHere } from './inspector/WhyHere';
import { Assumptions } from './options/Assumptions';
import { Variables } from './options/Variables';
import { ReferencesSummary } from './references/ReferencesSummary';
import { showDetails, useAlarmCount, useSession } from './store/session';
import { Boundary } from './ui/Boundary';
import { Tabs } from './ui/Tabs';

export function DetailsPanel(): ReactElement {
  const view = useSession((session) => session.view);
  const tab = useSession((session) => session.detailsTab);
  const alarms = useAlarmCount();
  const findings = view && (
    <div id="findings" className="column loose">
      <Problems inputs={view.inputs} />
      <Findings view={view} />
      <TriedFixes />
      <Assumptions view={view} />
      <Variables view={view} />
      <ReferencesSummary />
    </div>
  );
  const tabs = [
    { id: 'why', label: 'Why here', content: <WhyHere findings={(own) => <FindingList findings={own} />} /> },
    { id: 'manifest', label: 'Manifest', content: <ManifestTab /> },
    ...(view?.mutation ? ([{ id: 'changes', label: 'Diff', content: <Changes /> }] as const) : []),
    { id: 'findings', label: alarms > 0 ? `Findings ${formatNumber(alarms)}` : 'Findings', content: findings },
  ] as const;
  return (
    <aside className="panel details-panel" aria-label="Details">
      <Boundary what="The details">
        <Tabs
          label="Details"
          tabs={tabs}
          current={tab === 'changes' && !view?.mutation ? 'why' : tab}
          onChange={showDetails}
        />
      </Boundary>
    </aside>
  );
}
