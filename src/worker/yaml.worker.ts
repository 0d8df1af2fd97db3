import { answerTo, type Batch } from '../core/input/batch';
import { giveLifeSigns } from './lifeSigns';

giveLifeSigns();
addEventListener('message', ({ data }: MessageEvent<Batch>) => postMessage(answerTo(data)));
