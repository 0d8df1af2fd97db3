import { batchAsJson } from '../core/input/batch';

addEventListener('message', ({ data }: MessageEvent<string>) => postMessage(batchAsJson(data)));
