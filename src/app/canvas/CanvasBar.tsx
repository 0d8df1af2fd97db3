import { useReactFlow, useViewportStore } from '@xyflow/react';
import { Maximize, Minus, Play, Plus } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { counted } from '../../core/util/prose';
import type { EdgeView } from '../../view/types';
import { useSession } from '../store/session';
import { Button, IconButton } from '../ui/Button';
import { EdgeSample } from './LinkEdge';
import { edgeName } from './strokes';
import { IS_TOUCH } from './usePointerDrag';
import type { Camera } from './useViewport';

const HINT = IS_TOUCH ? 'Tap a card, then drag it.' : 'Drag a card to reorder it, or press Space on it.';

interface Props {
  camera: Camera;
  menu: ReactNode;
  /** How the tool treats the order. Undefined while the order cannot be edited. */
  caveat: string | undefined;
  edgeTypes: readonly EdgeView['type'][];
  hiddenEdges: number;
  showsAllEdges: boolean;
  onShowAllEdges(on: boolean): void;
  /** Undefined when there is nothing to play. */
  onPlay: (() => void) | undefined;
}

export function CanvasBar({
  camera,
  menu,
  caveat,
  edgeTypes,
  hiddenEdges,
  showsAllEdges,
  onShowAllEdges,
  onPlay,
}: Props): ReactElement {
  const { zoomIn, zoomOut } = useReactFlow();
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  const deletes = useSession(({ view }) => view?.deletes ?? false);
  return (
    <div className="canvas-bar row">
      <Button look="small" icon={Play} aria-label="Step through" disabled={!onPlay} onClick={onPlay}>
        <span className="step-through-words">Step through</span>
      </Button>
      <label className="row" title="Draw every edge, and not only those of the card under the pointer">
        <input
          type="checkbox"
          role="switch"
          aria-checked={showsAllEdges}
          checked={showsAllEdges}
          onChange={({ target }) => onShowAllEdges(target.checked)}
        />
        All edges
      </label>
      <span className="legend row grow muted">
        {hiddenEdges > 0 && <span>{counted(hiddenEdges, 'edge')} not drawn</span>}
        {edgeTypes.map((type) => (
          <span key={type} className="row">
            <EdgeSample type={type} width={24} />
            {edgeName(type, deletes)}
          </span>
        ))}
        <span className="row">{caveat}</span>
        {caveat && <span className="canvas-hint ellipsis">{HINT}</span>}
      </span>
      <IconButton label="Zoom out" icon={Minus} quiet onClick={() => zoomOut()} />
      <button type="button" className="zoom muted" title="Back to the top, at full size" onClick={camera.reset}>
        {percent}%
      </button>
      <IconButton label="Zoom in" icon={Plus} quiet onClick={() => zoomIn()} />
      <IconButton label="Fit view" icon={Maximize} quiet onClick={camera.fit} />
      {menu}
    </div>
  );
}
