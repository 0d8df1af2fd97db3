import { expose } from 'comlink';
import { browserThreads } from './browserThreads';
import { WorkerEngine } from './workerEngine';

expose(new WorkerEngine(browserThreads));
