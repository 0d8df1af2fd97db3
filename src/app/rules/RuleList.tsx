import {
  type Announcements,
  DndContext,
  type DragEndEvent,
  KeyboardSensor,
  PointerSensor,
  type UniqueIdentifier,
  useSensor,
  useSensors,
} from '@dnd-kit/core';
import {
  arrayMove,
  SortableContext,
  sortableKeyboardCoordinates,
  useSortable,
  verticalListSortingStrategy,
} from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { type FullOrder, formatWeight, slotsOf, withoutRules, withSlots } from '../../core/order/kindOrder';
import { selectorText } from '../../core/order/selector';
import { setOrder } from '../store/order';
import { AddRule } from './AddRule';
import { EverythingElse } from './EverythingElse';
import type { MarkedRule } from './marks';
import { nearestLanding } from './nearestLanding';
import { RuleRow } from './RuleRow';

const MIDDLE = '*';

/** The block between the two lists. Dragging a rule across it moves the rule to the other list. */
function Middle({ order }: { order: FullOrder }): ReactElement {
  const { setNodeRef, transform, transition } = useSortable({ id: MIDDLE, disabled: { draggable: true } });
  return (
    <div ref={setNodeRef} className="rules-middle" style={{ transform: CSS.Translate.toString(transform), transition }}>
      <AddRule order={order} side="First" />
      <EverythingElse order={order} />
      <h2 className="eyebrow">Last</h2>
    </div>
  );
}

export function RuleList({ order, rules }: { order: FullOrder; rules: readonly MarkedRule[] }): ReactElement {
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 4 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates, scrollBehavior: 'instant' }),
  );
  // An edit or a removal unmounts the control that had the focus, so the rule now in that place takes it.
  const frame = useRef<HTMLDivElement>(null);
  const [vacated, setVacated] = useState<{ index: number }>();
  useEffect(() => {
    if (!vacated || !frame.current) return;
    const texts = [...frame.current.querySelectorAll<HTMLElement>('.rule-text')];
    (texts[vacated.index] ?? texts.at(-1) ?? frame.current.querySelector<HTMLElement>('.add-rule'))?.focus();
  }, [vacated]);
  const ids: UniqueIdentifier[] = rules.map(({ id }) => id).toSpliced(order.first.length, 0, MIDDLE);
  const onDragEnd = ({ active, over }: DragEndEvent): void => {
    if (over && over.id !== active.id)
      setOrder(withSlots(order, arrayMove([...slotsOf(order)], ids.indexOf(active.id), ids.indexOf(over.id))));
  };
  const nameOf = (id: UniqueIdentifier | undefined): string => {
    const rule = rules.find((one) => one.id === id);
    return rule ? `${selectorText(rule.selector)}, weight ${formatWeight(rule.weight)}` : 'everything else';
  };
  const announcements: Announcements = {
    onDragStart: ({ active }) => `Picked up ${nameOf(active.id)}.`,
    onDragOver: ({ over }) => `Over ${nameOf(over?.id)}.`,
    onDragEnd: ({ active, over }) => {
      const to = ids.indexOf((over ?? active).id);
      const weight = to - arrayMove(ids, ids.indexOf(active.id), to).indexOf(MIDDLE);
      return `Dropped in ${weight < 0 ? 'First' : 'Last'}, with weight ${formatWeight(weight)}.`;
    },
    onDragCancel: () => 'Put back.',
  };
  const list = (label: string, some: readonly MarkedRule[]): ReactElement | false =>
    some.length > 0 && (
      <ol className="rule-list" aria-label={label}>
        {some.map((rule) => (
          <RuleRow
            key={rule.id}
            rule={rule}
            onChange={(selector) =>
              setOrder(withSlots(order, slotsOf(order).with(order.first.length + rule.weight, selector)))
            }
            onRemove={() => setOrder(withoutRules(order, [rule.weight]))}
            onVacate={() => setVacated({ index: rules.indexOf(rule) })}
          />
        ))}
      </ol>
    );
  return (
    <div ref={frame} className="rule-list">
      <h2 className="eyebrow">First</h2>
      <DndContext
        sensors={sensors}
        collisionDetection={nearestLanding}
        accessibility={{ announcements }}
        onDragEnd={onDragEnd}
      >
        <SortableContext items={ids} strategy={verticalListSortingStrategy}>
          {list('First', rules.slice(0, order.first.length))}
          <Middle order={order} />
          {list('Last', rules.slice(order.first.length))}
        </SortableContext>
      </DndContext>
      <AddRule order={order} side="Last" />
    </div>
  );
}
