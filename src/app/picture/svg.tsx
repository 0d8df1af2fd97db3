import type { ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { MARGIN } from '../canvas/layout';
import { hueOf } from '../ui/hue';
import { ArrowHeads, Edges } from './edges';
import { headingOf, type Line, type PictureContent } from './heading';
import { Hatching, LaneShape } from './lane';
import { pictureLayout } from './layout';
import { legendOf } from './legend';
import { readPalette } from './palette';
import { At } from './shapes';
import { FONT_FAMILY, xmlSafe } from './text';

export interface Picture {
  svg: string;
  width: number;
  height: number;
}

/** Around the whole, on top of the layout's own margin. */
const BORDER = 12;
const PADDING = 12;
const TEXT_LEFT = MARGIN + PADDING;

const heightOf = (lines: readonly Line[]): number => lines.reduce((sum, { height }) => sum + height, 0);

function Lines({ lines, top }: { lines: readonly Line[]; top: number }): ReactElement[] {
  return lines.map(({ piece, height }, at) => {
    const y = top + heightOf(lines.slice(0, at)) + height / 2;
    return <At key={y} x={TEXT_LEFT} y={y} piece={piece} />;
  });
}

/** The browser's own serializer does the escaping. */
function markupOf(svg: ReactElement): string {
  const holder = document.createDocumentFragment();
  let failure: unknown;
  const root = createRoot(holder, {
    onUncaughtError: (error) => {
      failure = error;
    },
  });
  flushSync(() => root.render(svg));
  const markup = new XMLSerializer().serializeToString(holder);
  root.unmount();
  if (failure) throw failure;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${markup}\n`;
}

/** The whole board, in the theme in force, as an SVG that needs nothing else. */
export function drawPicture(subject: PictureContent): Picture {
  const { view, orderName } = subject;
  const layout = pictureLayout(view.swimlanes);
  const palette = readPalette(new Set(view.swimlanes.flatMap(({ cards }) => cards.map(({ group }) => hueOf(group)))));
  const room = layout.width - 2 * TEXT_LEFT;
  const heading = headingOf(subject, palette, room);
  const legend = legendOf(view, palette, room).map((piece) => ({ piece, height: 22 }));
  const headingHeight = heightOf(heading) + 2 * PADDING;
  const boardTop = headingHeight + PADDING;
  const legendTop = BORDER + MARGIN + boardTop + layout.height + PADDING;
  const [width, height] = [layout.width + 2 * BORDER, legendTop + heightOf(legend) + PADDING];
  const svg = markupOf(
    <svg
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      fontFamily={FONT_FAMILY}
      textRendering="geometricPrecision"
      xmlSpace="preserve"
    >
      <title>{xmlSafe(`Order: ${orderName}. ${view.verdict.summary}`)}</title>
      <defs>
        <Hatching palette={palette} />
        <ArrowHeads palette={palette} />
      </defs>
      <rect width={width} height={height} fill={palette.canvas} />
      <g transform={`translate(${BORDER} ${BORDER + MARGIN})`}>
        <g className="heading">
          <rect
            x={MARGIN + 0.5}
            y={0.5}
            width={layout.width - 2 * MARGIN - 1}
            height={headingHeight - 1}
            rx={9.5}
            fill={palette.surface}
            stroke={palette.line}
          />
          <Lines lines={heading} top={PADDING} />
        </g>
        <g transform={`translate(0 ${boardTop})`}>
          {view.swimlanes.map((lane, index) => (
            <LaneShape key={lane.name} lane={lane} index={index} layout={layout} palette={palette} />
          ))}
          <Edges view={view} layout={layout} palette={palette} />
        </g>
      </g>
      {legend.length > 0 && (
        <g className="legend" transform={`translate(${BORDER} ${legendTop})`}>
          <rect x={-BORDER} width={width} height={height - legendTop} fill={palette.surface} />
          <path d={`M${-BORDER},0.5h${width}`} stroke={palette.line} />
          <Lines lines={legend} top={PADDING / 2} />
        </g>
      )}
    </svg>,
  );
  return { svg, width, height };
}
