import { Engine } from '../../src/view/engine';
import { readingsOf } from './planning';

/** An engine with this input planned, and the edges that its canvas would be given. */
export function boardOf(input, settings = {}, unfolded = []) {
  const engine = new Engine();
  engine.addInput('one', readingsOf(input));
  const view = engine.update({ inputIds: ['one'], settings: { assumed: {}, ...settings }, unfolded });
  const wiring = (request = {}) => engine.wiring({ firstLane: 0, lastLane: 99, showsAll: false, ...request });
  return { engine, view, wiring };
}
