import { printable } from '../core/util/prose';

const BAR_WIDTH = 24;

export interface ProgressBar {
  advance(): void;
  clear(): void;
}

/** Replaces the last line of standard error. It draws nothing unless that is a terminal. */
export function drawLine(line: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${printable(line).slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function barOf(done: number, total: number): string {
  const filled = Math.floor((BAR_WIDTH * done) / Math.max(total, 1));
  return `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '.')}] ${done}/${total}`;
}

export function progressBar(label: string, total: number): ProgressBar {
  let done = 0;
  const draw = (): void => drawLine(`${barOf(done, total)} ${label}`);
  draw();
  return {
    advance() {
      done++;
      draw();
    },
    clear: () => drawLine(''),
  };
}
