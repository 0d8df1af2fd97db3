// With `2>&1`, kubectl's errors land in the dump. Some would parse as a key, and hide that objects are missing.

import type { Fault } from '../kube/yaml';
import { cutAt, matchesAtLineStart } from './split';

const ERROR =
  /(?:Error from server\b|Unable to connect to the server:|error: (?:the server|You must be logged)|E\d{4} \d\d:\d\d:)[^\n]*/y;

const MAX_QUOTED = 200;

/** The text with each such line left empty, so that the objects around it still load, and a fault for each. */
export function withoutKubectlErrors(text: string): { text: string; faults: Fault[] } {
  const edges = Array.from(matchesAtLineStart(text, ERROR), ({ 0: line, index }) => [index, index + line.length]);
  if (edges.length === 0) return { text, faults: [] };
  const pieces = cutAt({ text, line: 1 }, [0, ...edges.flat()]);
  return {
    text: pieces.flatMap((piece, at) => (at % 2 === 0 ? piece.text : [])).join(''),
    faults: pieces
      .filter((_, at) => at % 2 === 1)
      .map(({ text, line }) => ({
        line,
        cause: `kubectl failed here, so the dump is incomplete (${text.slice(0, MAX_QUOTED)})`,
      })),
  };
}
