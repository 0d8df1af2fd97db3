import { PanelLeftClose, PanelLeftOpen, PanelRightClose, PanelRightOpen } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { foldPanel, PANEL_WIDTHS, resizePanel, type SidePanel, useSidePanels } from '../store/sidePanels';
import { Button, IconButton } from '../ui/Button';
import './panels.css';

const KEY_STEP = 24;

/** `growth` is the direction in which the panel's edge moves to widen it. */
const SIDES = {
  rules: { growth: 1, fold: PanelLeftClose, unfold: PanelLeftOpen },
  details: { growth: -1, fold: PanelRightClose, unfold: PanelRightOpen },
};

/** The measured width, since the window can limit it too. */
function useWidthOf(panel: SidePanel): number {
  const [width, setWidth] = useState(PANEL_WIDTHS[panel].least);
  useEffect(() => {
    const element = document.querySelector<HTMLElement>(`.${panel}-panel`);
    if (!element) return;
    const observer = new ResizeObserver(() => setWidth(element.offsetWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, [panel]);
  return width;
}

function Splitter({ panel }: { panel: SidePanel }): ReactElement {
  const width = useWidthOf(panel);
  const { growth } = SIDES[panel];
  const { least, most } = PANEL_WIDTHS[panel];
  const grip = useRef({ x: 0, width });
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    grip.current = { x: event.clientX, width };
  };
  const onPointerMove = ({ currentTarget, pointerId, clientX }: PointerEvent): void => {
    if (currentTarget.hasPointerCapture(pointerId))
      resizePanel(panel, grip.current.width + growth * (clientX - grip.current.x));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = growth * KEY_STEP;
    const wanted = { ArrowLeft: width - step, ArrowRight: width + step, Home: least, End: most }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    resizePanel(panel, wanted);
  };
  return (
    <hr
      className={`splitter ${panel}`}
      tabIndex={0}
      aria-label={`Width of the ${panel}`}
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={least}
      aria-valuemax={most}
      title="Drag to resize. Double-click for the usual width."
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
      onDoubleClick={() => resizePanel(panel, undefined)}
    />
  );
}

/** The button that folds a side panel, and the edge that resizes it. */
export function PanelControls({ panel }: { panel: SidePanel }): ReactElement {
  const isFolded = useSidePanels((panels) => panels[panel].isFolded);
  return (
    <>
      {isFolded && panel === 'rules' ? (
        <Button look="small" icon={PanelLeftOpen} className="panel-fold" onClick={() => foldPanel(panel, false)}>
          Edit the rules
        </Button>
      ) : (
        <IconButton
          label={`${isFolded ? 'Show' : 'Hide'} the ${panel}`}
          icon={SIDES[panel][isFolded ? 'unfold' : 'fold']}
          quiet
          className="panel-fold"
          onClick={() => foldPanel(panel, !isFolded)}
        />
      )}
      {!isFolded && <Splitter panel={panel} />}
    </>
  );
}
