import { answerTo, type Batch } from '../core/input/batch';
import { portToEngine } from './lifeSigns';

portToEngine().then((port) => {
  port.onmessage = ({ data }: MessageEvent<Batch>) => port.postMessage(answerTo(data));
});
