import { writeFleet } from '../../scripts/bench/fleet.mjs';

/** What the verdict on it says. */
export const LARGE_VERDICT = '3,920 move';

/** Just large enough for a pool of workers in YAML, and to be streamed in JSON. */
export function largeDump(testInfo, format) {
  const path = testInfo.outputPath(`large.${format}`);
  writeFleet(path, 4000);
  return path;
}
