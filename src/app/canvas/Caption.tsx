import { useViewport } from '@xyflow/react';
import { Ban } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DropAnswer } from '../../view/types';
import { FollowLink, Sentences } from '../ui/Prose';
import { CARD_HEIGHT, MARGIN, type Point } from './layout';

const WIDTH = 340;
const ROOM_BELOW = 190;

interface Props {
  answer: DropAnswer | undefined;
  /** The held card, in canvas coordinates. */
  at: Point;
  hint: string;
  room: { width: number; height: number };
}

/** Says what dropping the card would do. It follows the card, and ignores the zoom. */
export function Caption({ answer, at, hint, room }: Props): ReactElement {
  const { x, y, zoom } = useViewport();
  const width = Math.min(WIDTH, room.width - 2 * MARGIN);
  const left = Math.max(MARGIN, Math.min(at.x * zoom + x, room.width - width - MARGIN));
  const [above, below] = [at.y * zoom + y - 16, (at.y + CARD_HEIGHT) * zoom + y + 12];
  const place = below + ROOM_BELOW < room.height ? { top: below } : { bottom: room.height - above };
  return (
    <div className={`caption column ${answer?.outcome ?? ''}`} style={{ left, maxWidth: width, ...place }}>
      {answer?.outcome === 'refused' && (
        <strong className="row">
          <Ban size={13} aria-hidden /> It cannot go here
        </strong>
      )}
      <FollowLink value={undefined}>
        {answer && answer.outcome !== 'unchanged' ? (
          <Sentences lines={answer.caption} />
        ) : (
          <p className="muted">{hint}</p>
        )}
      </FollowLink>
    </div>
  );
}
