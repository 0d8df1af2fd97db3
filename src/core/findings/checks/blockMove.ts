import { CLUSTERCTL_LABEL } from '../../lanes/move/labels';
import { say } from '../../manifest/prose';
import { ofMove } from '../context';
import type { Finding } from '../finding';

const ANNOTATION = `${CLUSTERCTL_LABEL}/block-move`;

export const blockMove = ofMove(({ selected, discovery }) =>
  [...selected.keys()]
    .filter((object) => ANNOTATION in object.annotations && !discovery.inBackup(object))
    .map(
      (object): Finding => ({
        code: 'block-move',
        severity: 'note',
        object,
        related: [],
        chain: [],
        cause: 'block-move',
        title: say`The move will wait for a controller`,
        message: say`${object} has the annotation ${{ code: ANNOTATION }}. After pausing, clusterctl waits until a controller removes it. This is routine on Azure.`,
      }),
    ),
);
