import { expose } from 'comlink';
import { browserThreads } from './browserThreads';
import { giveLifeSigns } from './lifeSigns';
import { WorkerEngine } from './workerEngine';

giveLifeSigns();
expose(new WorkerEngine(browserThreads));
