import type { ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { LANE_PADDING, MARGIN } from '../canvas/layout';
import { hueOf } from '../ui/hue';
import { abridge } from './abridge';
import { Edge, strokesFor } from './edges';
import { headingOf, type Line, type PictureContent } from './heading';
import { LaneGround, LaneShape } from './lane';
import { pictureLayout } from './layout';
import { legendOf } from './legend';
import { type Palette, readPalette } from './palette';
import { problemLines } from './problems';
import { At } from './shapes';
import { FONT_FAMILY, xmlSafe } from './text';

export interface Picture {
  svg: string;
  width: number;
  height: number;
  /** Some lanes are left out. */
  isAbridged: boolean;
}

/** The border around the picture, in addition to the layout's margin. */
const BORDER = 12;
const PADDING = 12;
const TEXT_LEFT = MARGIN + LANE_PADDING;

const heightOf = (lines: readonly Line[]): number => lines.reduce((sum, { height }) => sum + height, 0);

function Lines({ lines, top }: { lines: readonly Line[]; top: number }): ReactElement[] {
  let bottom = top;
  return lines.map(({ piece, height }) => {
    bottom += height;
    return <At key={bottom} x={TEXT_LEFT} y={bottom - height / 2} piece={piece} />;
  });
}

const boxHeightOf = (lines: readonly Line[]): number => (lines.length > 0 ? heightOf(lines) + 2 * PADDING : 0);

function Box({ lines, width, palette }: { lines: readonly Line[]; width: number; palette: Palette }): ReactElement {
  const size = { width: width - 2 * MARGIN - 1, height: boxHeightOf(lines) - 1 };
  return (
    <>
      <rect x={MARGIN + 0.5} y={0.5} {...size} rx={9.5} fill={palette.surface} stroke={palette.line} />
      <Lines lines={lines} top={PADDING} />
    </>
  );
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

/** The whole plan in the current theme, as a self-contained SVG. */
export function drawPicture(subject: PictureContent): Picture {
  const { view, orderName, wiring, problems } = subject;
  const { lanes, gap } = abridge(view.swimlanes);
  const layout = pictureLayout(lanes);
  const palette = readPalette(new Set(lanes.flatMap(({ cards }) => cards.map(({ group }) => hueOf(group)))));
  const room = layout.width - 2 * TEXT_LEFT;
  const heading = headingOf(subject, palette, room);
  const findings = problemLines(problems, palette, room);
  const edges = strokesFor(subject, lanes, layout);
  const legend = legendOf(lanes, subject.view.deletes, edges, palette, room).map((piece) => ({ piece, height: 22 }));
  const boardTop = boxHeightOf(heading) + PADDING;
  const findingsTop = boardTop + layout.height + PADDING / 2;
  const legendTop = BORDER + MARGIN + findingsTop + boxHeightOf(findings) + PADDING;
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
      <rect width={width} height={height} fill={palette.canvas} />
      <g transform={`translate(${BORDER} ${BORDER + MARGIN})`}>
        <g className="heading">
          <Box lines={heading} width={layout.width} palette={palette} />
        </g>
        <g transform={`translate(0 ${boardTop})`}>
          {lanes.map((lane, index) => (
            <LaneGround key={lane.name} lane={lane} index={index} layout={layout} palette={palette} />
          ))}
          <g className="edges">
            {edges.strokes.map(({ edge, ...shape }) => (
              <Edge key={edge.key} type={edge.type} palette={palette} {...shape} />
            ))}
          </g>
          {lanes.map((lane, index) => (
            <LaneShape
              key={lane.name}
              lane={lane}
              index={index}
              layout={layout}
              palette={palette}
              reasons={wiring.reasons}
            />
          ))}
        </g>
        {findings.length > 0 && (
          <g className="findings" transform={`translate(0 ${findingsTop})`}>
            <Box lines={findings} width={layout.width} palette={palette} />
          </g>
        )}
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
  return { svg, width, height, isAbridged: gap !== undefined };
}
