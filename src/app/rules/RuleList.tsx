import {
  type Announcements,
  closestCenter,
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
import type { ReactElement } from 'react';
import { type FullOrder, formatWeight, slotsOf, withoutRules, withSlots } from '../../core/order/kindOrder';
import { selectorText } from '../../core/order/selector';
import { setOrder } from '../store/order';
import { AddRule } from './AddRule';
import { EverythingElse } from './EverythingElse';
import type { MarkedRule } from './marks';
import { RuleRow } from './RuleRow';

const MIDDLE = '*';

/** All that lies between the two lists. Dragging a rule across it takes the rule from one to the other. */
function Middle({ order }: { order: FullOrder }): ReactElement {
  const { setNodeRef, transform, transition } = useSortable({ id: MIDDLE, disabled: { draggable: true } });
  return (
    <div ref={setNodeRef} className="rules-middle" style={{ transform: CSS.Translate.toString(transform), transition }}>
      <AddRule order={order} side="First" />
      <EverythingElse order={order} />
      <h3 className="eyebrow">Last</h3>
    </div>
  );
}

export function RuleList({ order, rules }: { order: FullOrder; rules: readonly MarkedRule[] }): ReactElement {
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 4 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );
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
    onDragEnd: () => 'Dropped.',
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
          />
        ))}
      </ol>
    );
  return (
    <div className="rule-list">
      <h3 className="eyebrow">First</h3>
      <DndContext
        sensors={sensors}
        collisionDetection={closestCenter}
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
