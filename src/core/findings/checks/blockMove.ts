import { BLOCK_MOVE_ANNOTATION } from '../../clusterctl/preflight';
import { say } from '../../util/prose';
import { ofMove } from '../context';
import type { Finding } from '../finding';

export const blockMove = ofMove(({ selected, discovery }) =>
  [...selected.keys()]
    .filter((object) => BLOCK_MOVE_ANNOTATION in object.annotations && !discovery.inBackup(object))
    .map(
      (object): Finding => ({
        code: 'block-move',
        severity: 'note',
        object,
        related: [],
        chain: [],
        cause: 'block-move',
        title: say`The move will wait for a controller`,
        message: say`${object} has the annotation ${{ code: BLOCK_MOVE_ANNOTATION }}. After pausing, clusterctl waits until a controller removes it. This is routine on Azure.`,
      }),
    ),
);
