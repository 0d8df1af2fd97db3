import { BLOCK_MOVE_ANNOTATION } from '../../clusterctl/preflight';
import { say } from '../../util/prose';
import { ofMove } from '../context';
import type { Finding } from '../finding';

export const blockMove = ofMove(({ selected, discovery }) =>
  selected.objects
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
        message: say`After pausing, clusterctl will wait for ${object}. It has the annotation ${{ code: BLOCK_MOVE_ANNOTATION }}, which a controller has to remove. Some providers set it routinely.`,
      }),
    ),
);
