import { EVENT_ID, type Event, getScalarValue, parseEvents, YAMLException } from 'js-yaml';
import { countLineBreaks } from '../util/text';

export type Path = readonly (string | number)[];

/** The line of the key or list item at that path in the first document, or of the nearest thing above it. */
export function lineOfPath(text: string, path: Path): number {
  const events = eventsOf(text);
  let node = 1;
  let offset = 0;
  for (const step of path) {
    const children = childrenOf(events, node);
    const at =
      typeof step === 'number'
        ? step
        : children.findLastIndex((child, index) => index % 2 === 0 && scalarOf(text, events[child]) === step);
    const start = children[at];
    if (start === undefined) break;
    offset = Math.max(offset, offsetOf(events[start]));
    node = typeof step === 'number' ? start : (children[at + 1] ?? start);
  }
  return 1 + countLineBreaks(text, 0, offset);
}

function eventsOf(text: string): Event[] {
  try {
    return parseEvents(text, {});
  } catch (error) {
    // Text that only parses after its indentation is repaired has no events.
    if (error instanceof YAMLException) return [];
    throw error;
  }
}

function opens(event: Event | undefined): boolean {
  return event?.type === EVENT_ID.MAPPING || event?.type === EVENT_ID.SEQUENCE;
}

function childrenOf(events: Event[], parent: number): number[] {
  const children: number[] = [];
  let depth = opens(events[parent]) ? 1 : 0;
  for (let at = parent + 1; depth > 0 && at < events.length; at++) {
    if (events[at]?.type === EVENT_ID.POP) depth--;
    else if (depth === 1) children.push(at);
    if (opens(events[at])) depth++;
  }
  return children;
}

function scalarOf(text: string, event: Event | undefined): string | undefined {
  return event?.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : undefined;
}

function offsetOf(event: Event | undefined): number {
  if (!event) return 0;
  return 'start' in event ? event.start : 'valueStart' in event ? event.valueStart : 0;
}
