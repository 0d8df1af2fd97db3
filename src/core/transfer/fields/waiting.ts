import type { Inventory } from '../../graph/inventory';
import { KAPP_CONFIG } from '../../kube/kinds';
import type { KubeObject } from '../../kube/object';
import { type Shape, shapeOf } from '../../kube/pick';
import { DEPENDS_ON, MUTATION } from '../../lanes/cliUtils/dependencies';
import { KEEPING } from '../../lanes/cliUtils/spared';
import {
  CHANGE_GROUP,
  CHANGE_RULE,
  DELETE_STRATEGY,
  EXISTS,
  isKeyOf,
  NO_DEFAULTS,
  NO_WAIT,
  NOOP,
  TOKEN_ACCOUNT,
} from '../../lanes/kapp/annotations';
import { BINDINGS_KEY, CONFIG_KEY, Configs, holdsBindingsAlone } from '../../lanes/kapp/config';

const annotationsAt = (keys: readonly string[]): string[][] => keys.map((key) => ['metadata', 'annotations', key]);

const TEXT = shapeOf([[]], 'text');
const WHOLE: Shape = { keeps: 'text', below: () => [WHOLE] };
const where = (test: (key: string) => boolean, shape: Shape): Shape => ({ below: (key) => (test(key) ? [shape] : []) });

/** These are kept as text, because rules have spaces and dependency lists are long. */
const DECLARED = where(
  (key) => key === 'metadata',
  where(
    (key) => key === 'annotations',
    where(
      (key) => key === DEPENDS_ON || key === MUTATION || isKeyOf(key, CHANGE_GROUP) || isKeyOf(key, CHANGE_RULE),
      TEXT,
    ),
  ),
);
const STRATEGIES = shapeOf(annotationsAt([DELETE_STRATEGY, ...Object.keys(KEEPING)]), 'value');
const BINDINGS = where((key) => BINDINGS_KEY.test(key), WHOLE);
const EMBEDDED = shapeOf([['data', CONFIG_KEY]], 'text');

/** The annotations by which kapp and cli-utils order objects. */
export function waitingFields(inventory: Inventory): Shape[] {
  const marks = [NO_DEFAULTS, NOOP, EXISTS, NO_WAIT, TOKEN_ACCOUNT, ...new Configs(inventory).keys];
  return [DECLARED, STRATEGIES, shapeOf(annotationsAt(marks), 'presence')];
}

export const configFields = (object: KubeObject): Shape[] =>
  object.groupKind === KAPP_CONFIG ? [BINDINGS] : holdsBindingsAlone(object) ? [EMBEDDED] : [];
