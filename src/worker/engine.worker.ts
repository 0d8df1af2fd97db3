import { expose } from 'comlink';
import { WorkerEngine } from './workerEngine';

expose(new WorkerEngine());
