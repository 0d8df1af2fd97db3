import { printable } from '../core/util/prose';

const BAR_WIDTH = 24;

export interface ProgressBar {
  advance(): void;
  clear(): void;
}

/** A bar on one line of standard error. It draws nothing unless that is a terminal. */
export function progressBar(label: string, total: number): ProgressBar {
  let done = 0;
  const draw = (line: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
  };
  const drawBar = (): void => {
    const filled = Math.floor((BAR_WIDTH * done) / Math.max(total, 1));
    draw(`[${'#'.repeat(filled).padEnd(BAR_WIDTH, '.')}] ${done}/${total} ${printable(label)}`);
  };
  drawBar();
  return {
    advance() {
      done++;
      drawBar();
    },
    clear: () => draw(''),
  };
}
