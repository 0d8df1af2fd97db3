// The first screen shows it too, and may import no more of core than this folder.
export { DUMP_COMMAND } from '../lanes/move/dump';
