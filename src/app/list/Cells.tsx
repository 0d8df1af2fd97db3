import type { ReactElement } from 'react';
import { formatWeight } from '../../core/order/kindOrder';
import { formatNumber } from '../../core/util/prose';
import type { RowView } from '../../view/types';
import { PLACES } from '../store/places';
import { hueOf } from '../ui/hue';
import { SeverityIcon } from '../ui/Severity';

export function describeRow({
  kind,
  name,
  namespace,
  lane,
  step,
  weight = 0,
  exclusion,
  place,
  finding,
  isMatch,
}: RowView): string {
  const where = exclusion ?? `step ${formatNumber(step ?? 0)}, weight ${formatWeight(weight)}`;
  const alarm = finding ? `, ${finding.severity}: ${finding.label}` : '';
  return `${kind} ${name}${namespace && ` in ${namespace}`}, ${lane}, ${where}${place ? `, ${PLACES[place]}` : ''}${alarm}${isMatch ? ', matches the search' : ''}`;
}

export function Headings({ laneWord }: { laneWord: string }): ReactElement {
  return (
    <div className="list-row list-headings eyebrow" aria-hidden>
      <span className="list-step">Step</span>
      <span className="list-lane ellipsis">{laneWord === 'step' ? 'lane' : laneWord}</span>
      <span>Kind</span>
      <span>Name</span>
      <span className="list-namespace">Namespace</span>
      <span className="list-weight">Weight</span>
    </div>
  );
}

export function Cells({ row }: { row: RowView }): ReactElement {
  const { step, lane, kind, group, name, namespace, weight, exclusion, place, finding } = row;
  const note = exclusion ?? finding?.label;
  return (
    <>
      <span className="list-step muted">{step ? formatNumber(step) : '–'}</span>
      {/* Drops ", at risk" from the lane's name, since the note beside the object says that. */}
      <span className="list-lane ellipsis muted" title={lane}>
        {exclusion ? lane.split(',')[0] : lane}
      </span>
      <strong className="ellipsis" data-hue={hueOf(group)} title={group ? `${kind}.${group}` : kind}>
        {kind}
      </strong>
      <span className="row">
        <span className="ellipsis" title={name}>
          {name}
        </span>
        {place && !(place === 'missing' && finding) && (
          <span className="list-note" data-place={place} title={PLACES[place]}>
            {place}
          </span>
        )}
        {note && (
          <span className="list-note row" data-severity={finding?.severity ?? 'note'} title={note}>
            {finding && <SeverityIcon severity={finding.severity} size={11} />}
            <span>{note}</span>
          </span>
        )}
      </span>
      <span className="list-namespace ellipsis muted">{namespace}</span>
      <span className={`list-weight ${weight ? 'link' : 'muted'}`}>{weight !== undefined && formatWeight(weight)}</span>
    </>
  );
}
