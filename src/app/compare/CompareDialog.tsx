import { type ReactElement, useMemo, useState } from 'react';
import { TIE_BREAKS } from '../../core/order/tieBreaks';
import { counted } from '../../core/util/prose';
import type { ComparisonView, Settings, StrategyName } from '../../view/types';
import { useOrderChoices } from '../store/choices';
import { type Question, useAnswer } from '../store/latestAnswer';
import { useResolved } from '../store/order';
import { closeDialog, useSession } from '../store/session';
import { useWorkspace } from '../store/workspace';
import { Dialog } from '../ui/Dialog';
import { type Option, Select } from '../ui/Select';
import { Diagram } from './Diagram';
import { Hazards } from './Hazards';
import './compare.css';

const CURRENT = 'current';
type LaneChoice = StrategyName | 'own';

function summaryOf({ of, connections, displaced, left, right }: ComparisonView): string {
  const swapped = connections.filter((connection) => connection.swapped).length;
  if (of === 'rules') {
    const [onlyLeft, onlyRight] = [left, right].map((rows) => rows.length - connections.length);
    const places =
      swapped > 0 ? `${counted(swapped, 'rule changes', 'rules change')} place` : 'The shared rules keep their places';
    return `${places}. ${onlyLeft} only on the left, ${onlyRight} only on the right.`;
  }
  if (displaced === 0) return 'Both have the objects that they share in the same order.';
  const stacks =
    swapped > 0 ? `${counted(swapped, 'stack changes', 'stacks change')} place` : 'The stacks keep their places';
  return `${stacks}; ${counted(displaced, 'object lands', 'objects land')} elsewhere.`;
}

/** Names the tie-breaks if they differ, since the rows do not show them. */
function Ties({ left, right }: ComparisonView['tieBreaks']): ReactElement | null {
  if (left === right) return null;
  return (
    <p className="compare-ties muted">
      Ties are broken by {TIE_BREAKS[left].summary} on the left, and by {TIE_BREAKS[right].summary} on the right.
    </p>
  );
}

export function CompareDialog(): ReactElement {
  const settings = useWorkspace((workspace) => workspace.settings);
  const view = useSession((session) => session.view);
  const resolved = useResolved();
  const { choices, current, base, editedLabel } = useOrderChoices();
  // Edited rules are compared with their preset, and unedited ones with another tool.
  const other = current?.value === 'flux' ? 'kustomize' : 'flux';
  const [sides, setSides] = useState(current ? [CURRENT, other] : [base?.value ?? resolved.preset, CURRENT]);
  const [lanes, setLanes] = useState<LaneChoice>(resolved.lanes);

  const question = useMemo((): Question<ComparisonView> => {
    const settingsOf = (value: string | undefined): Settings => ({
      ...settings,
      ...choices.find((choice) => choice.value === value)?.settings,
      ...(lanes !== 'own' && { lanes }),
    });
    return (engine) => engine.compare(settingsOf(sides[0]), settingsOf(sides[1]));
  }, [settings, choices, sides, lanes]);
  const comparison = useAnswer(question);

  const orders = [{ value: CURRENT, label: `Current: ${current?.label ?? editedLabel}` }, ...choices];
  const laneOptions: Option<LaneChoice>[] = [
    { value: 'own', label: "Each order's own" },
    ...(view?.strategies ?? []).map(({ name, title }) => ({ value: name, label: title })),
  ];
  const side = (label: string, at: number): ReactElement => (
    <Select
      label={label}
      hideLabel
      value={sides[at] ?? CURRENT}
      options={orders}
      onChange={(value) => setSides(sides.with(at, value))}
    />
  );
  return (
    <Dialog
      title={settings.delete ? 'Compare two orders of deleting' : 'Compare two orders'}
      wide
      onClose={closeDialog}
    >
      <div className="compare-head">
        {side('Left order', 0)}
        <span>
          {comparison?.of === 'objects' && (
            <Select label="Lanes" value={lanes} options={laneOptions} onChange={setLanes} />
          )}
        </span>
        {side('Right order', 1)}
      </div>
      {!comparison && <p className="pending">Comparing…</p>}
      {comparison && (
        <>
          <p className="compare-summary" role="status">
            {summaryOf(comparison)}
          </p>
          <Ties {...comparison.tieBreaks} />
          <Hazards hazards={comparison.hazards} />
          <Diagram comparison={comparison} />
          {comparison.hiddenRows > 0 && (
            <p className="muted">{counted(comparison.hiddenRows, 'further row')} not shown.</p>
          )}
        </>
      )}
    </Dialog>
  );
}
