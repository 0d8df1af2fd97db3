import { type Batch, batchAsJson } from '../core/input/batch';

addEventListener('message', ({ data }: MessageEvent<Batch>) => postMessage(batchAsJson(data)));
