import { Bookmark, BrushCleaning, Import, WandSparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { withoutRules } from '../../core/order/kindOrder';
import { counted } from '../../core/util/prose';
import { useOrderChoices } from '../store/choices';
import { editInTurn, planned, reportFailure } from '../store/engine';
import { resolvedNow, setOrder, useResolved } from '../store/order';
import { notify, openDialog, type PlanView, useSession } from '../store/session';
import { undo, useWorkspace } from '../store/workspace';
import { Button } from '../ui/Button';
import { CustomStage } from './CustomStage';
import { DeleteRules } from './DeleteRules';
import { DirectionSwitch } from './DirectionSwitch';
import { markRules } from './marks';
import { RuleList } from './RuleList';
import './rules.css';

const usageIn = (view: PlanView | undefined): PlanView['usage'] | undefined =>
  view && view.totals.planned > 0 ? view.usage : undefined;

/** It waits for the plan, since a rule that looks idle may match an object that is still being read. */
async function cleanUp(): Promise<void> {
  await planned();
  const [{ rules }, usage] = [resolvedNow(), usageIn(useSession.getState().view)];
  const unused = markRules(rules, usage).flatMap(({ isIdle, weight }) => (isIdle ? weight : []));
  if (unused.length === 0) return notify({ tone: 'info', lines: [['Every rule has an effect now.']] });
  setOrder(withoutRules(rules, unused));
  const line = `Removed ${counted(unused.length, 'rule')} with no effect on ${usage ? 'the loaded objects' : 'the order'}.`;
  notify({ tone: 'info', lines: [[line]], actions: [{ label: 'Bring back', run: undo }] });
}

export function Rules(): ReactElement {
  const { order: whole, rules: order, lanes } = useResolved();
  const deletes = useWorkspace(({ settings }) => settings.delete);
  const { current } = useOrderChoices();
  const view = useSession((session) => session.view);
  const hasObjects = view !== undefined && view.totals.planned > 0;
  const rules = markRules(order, usageIn(view));
  return (
    <div className="rules column">
      <div className="row">
        <Button look="small" icon={Import} onClick={() => openDialog({ name: 'import' })}>
          Import
        </Button>
        <Button look="small" icon={Bookmark} onClick={() => openDialog({ name: 'presets' })}>
          Presets
        </Button>
        <Button
          look="small"
          icon={BrushCleaning}
          disabled={!rules.some(({ isIdle }) => isIdle)}
          title="Remove repeats, and rules that match nothing"
          onClick={() => editInTurn(cleanUp).catch(reportFailure)}
        >
          Clean up
        </Button>
      </div>
      {!view?.totals.objects && <DirectionSwitch />}
      {hasObjects && (
        <Button look="small" icon={WandSparkles} onClick={() => openDialog({ name: 'suggest' })}>
          Suggest an order{view.hazards > 0 && ` (${counted(view.hazards, 'hazard')})`}
        </Button>
      )}
      <p className="muted">
        {hasObjects
          ? `Lower weights ${deletes ? 'are deleted' : 'go'} first in each ${view.wording.laneWord}. Drag a rule, or a card on the canvas.`
          : 'Lower weights go first. You can write an order with no manifests loaded.'}
      </p>
      {deletes && <DeleteRules order={whole} />}
      {!deletes && lanes === 'flux' && <CustomStage order={order} />}
      <RuleList order={order} rules={rules} />
      {current?.file.description && <p className="muted follows">{current.file.description}</p>}
    </div>
  );
}
