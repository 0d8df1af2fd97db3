import { ReactFlow } from '@xyflow/react';
import { type ReactElement, type ReactNode, useEffect, useMemo, useState } from 'react';
import type { PlanView } from '../../view/types';
import { clearSelection, selectCard, toggleFold, useSession } from '../store/session';
import { CanvasBar } from './CanvasBar';
import { Caption } from './Caption';
import { Card, type CardNode } from './Card';
import { Shadows, SideNames } from './Crossing';
import { findCard } from './gaps';
import { cardIdAt, onCanvasKey } from './keyboard';
import { Lanes } from './Lanes';
import { type LinkEdge, LinkPath } from './LinkEdge';
import { CanvasLayout } from './layout';
import { Minimap } from './Minimap';
import { MINIMAP_WIDTH } from './minimapPaths';
import { Overview } from './Overview';
import { Player } from './Player';
import { buildScene } from './scene';
import { typesOf } from './strokes';
import { useEdges } from './useEdges';
import { useFocus } from './useFocus';
import { useHold } from './useHold';
import { useKeepInSight } from './useKeepInSight';
import { IS_TOUCH, usePointerDrag } from './usePointerDrag';
import { leastZoom, useCamera, useExtent, useIsCutOff, useIsFar, useWindow } from './useViewport';

const NODE_TYPES = { card: Card };
const EDGE_TYPES = { link: LinkPath };
const NOTHING: never[] = [];
const BAR_HEIGHT = 36;
/** A phone needs all its width for two columns of cards. */
const MIN_WIDTH_FOR_MINIMAP = 420;

interface Props {
  view: PlanView;
  menu: ReactNode;
  width: number;
  height: number;
}

export function Flow({ view, menu, width: outerWidth, height: outerHeight }: Props): ReactElement {
  const { swimlanes } = view;
  const height = outerHeight - BAR_HEIGHT;
  const frame = useSession((session) => session.frame);
  const sides = frame ? 2 : 1;
  const layout = useMemo(() => {
    const whole = new CanvasLayout(swimlanes, outerWidth, sides);
    const needsMinimap = whole.height > height && outerWidth >= MIN_WIDTH_FOR_MINIMAP;
    return needsMinimap ? new CanvasLayout(swimlanes, outerWidth - MINIMAP_WIDTH, sides) : whole;
  }, [swimlanes, outerWidth, height, sides]);
  const { width } = layout;
  const isFar = useIsFar();
  const window = useWindow();
  const camera = useCamera(layout, height);
  const holding = useHold(swimlanes, layout);
  const { hold, position } = holding;
  const pointerDrag = usePointerDrag(holding);
  const { focusedCard, lastCard, track, focus } = useFocus(view, layout, camera);
  const { onUserPan } = useKeepInSight(view, layout, camera, window, hold);

  const [hoveredCard, setHoveredCard] = useState<string>();
  const [showsAllEdges, setShowsAllEdges] = useState(false);
  const [hasPlayer, setHasPlayer] = useState(false);
  const canPlay = view.totals.planned > 0 && !frame?.places;
  const isHolding = hold !== undefined;
  useEffect(() => useSession.setState({ isHolding }), [isHolding]);
  const { standing, active, hidden, reasons } = useEdges(
    view,
    layout,
    window,
    hold ? undefined : hoveredCard,
    showsAllEdges,
  );
  const draggable = useSession(({ selectedCard }) => (IS_TOUCH ? selectedCard : 'all'));
  const scene = useMemo(
    () => buildScene({ swimlanes, layout, window, hold, standing, active, focusedCard, lastCard, draggable, frame }),
    [swimlanes, layout, window, hold, standing, active, focusedCard, lastCard, draggable, frame],
  );
  // A frame of a drag changes one node, and React Flow skips the others by identity.
  const nodes = useMemo(
    () =>
      position ? scene.nodes.map((node) => (node.id === hold?.cardId ? { ...node, position } : node)) : scene.nodes,
    [scene, hold, position],
  );
  // Otherwise a drag in the top lane would pan just because it is near the edge.
  const pansOnDrag = useIsCutOff(layout, findCard(swimlanes, hold?.cardId)?.card.lane);
  const extent = useExtent(layout, height);

  return (
    <>
      <div
        className={`flow ${active.length > 0 ? 'tracing' : ''} ${frame ? 'crossing' : ''}`}
        style={{ width, height }}
      >
        <ReactFlow<CardNode, LinkEdge>
          aria-label="Plan"
          nodes={isFar ? NOTHING : nodes}
          edges={isFar ? NOTHING : scene.edges}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          minZoom={leastZoom(layout, height)}
          maxZoom={1.6}
          translateExtent={extent}
          panOnScroll
          panOnScrollSpeed={1}
          zoomOnDoubleClick={false}
          nodeDragThreshold={4}
          autoPanOnNodeDrag={pansOnDrag}
          disableKeyboardA11y
          deleteKeyCode={null}
          selectionKeyCode={null}
          panActivationKeyCode={null}
          elementsSelectable={false}
          edgesFocusable={false}
          nodesConnectable={false}
          zIndexMode="manual"
          onNodeClick={(_, { data }) => selectCard(data)}
          onNodeDoubleClick={(_, { data }) => data.type === 'stack' && toggleFold(data)}
          onNodeMouseEnter={(_, { id }) => setHoveredCard(id)}
          onNodeMouseLeave={() => setHoveredCard(undefined)}
          onMoveEnd={(event) => event && onUserPan()}
          onPaneClick={clearSelection}
          {...pointerDrag}
          onKeyDown={(event) =>
            onCanvasKey(event, { swimlanes, layout, holding, focus, selectedCard: useSession.getState().selectedCard })
          }
          onFocus={({ target }) => {
            const cardId = cardIdAt(target);
            if (cardId && cardId !== focusedCard && target.matches(':focus-visible')) focus(cardId);
            else track(cardId);
          }}
          onBlur={() => {
            if (hold?.by === 'keyboard' && !hold.releasedOn) holding.cancel();
            track(undefined);
          }}
        >
          {isFar ? (
            <Overview swimlanes={swimlanes} layout={layout} />
          ) : (
            <Lanes swimlanes={swimlanes} layout={layout} window={window} hold={hold} reasons={reasons} />
          )}
          {frame && !isFar && <Shadows swimlanes={swimlanes} layout={layout} window={window} frame={frame} />}
        </ReactFlow>
        {frame && <SideNames layout={layout} frame={frame} />}
        {hold && !hold.releasedOn && (
          <Caption
            answer={holding.answer}
            at={position ?? layout.positionOf(hold.gap.lane, hold.gap.index)}
            hint={
              hold.by === 'keyboard'
                ? 'Arrow keys move it, Space drops it, Escape puts it back.'
                : `Drag it to another place in this ${view.wording.laneWord}.`
            }
            room={{ width, height }}
          />
        )}
      </div>
      {width < outerWidth && <Minimap swimlanes={swimlanes} layout={layout} height={height} />}
      {hasPlayer && canPlay ? (
        <Player onClose={() => setHasPlayer(false)} />
      ) : (
        <CanvasBar
          camera={camera}
          menu={menu}
          caveat={frame ? undefined : view.wording.caveat}
          edgeTypes={frame ? [] : typesOf([...standing, ...active])}
          hiddenEdges={hidden}
          showsAllEdges={showsAllEdges}
          onShowAllEdges={setShowsAllEdges}
          onPlay={canPlay ? () => setHasPlayer(true) : undefined}
        />
      )}
    </>
  );
}
