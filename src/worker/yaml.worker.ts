import { answerTo, type Batch } from '../core/input/batch';

addEventListener('message', ({ data }: MessageEvent<Batch>) => postMessage(answerTo(data)));
