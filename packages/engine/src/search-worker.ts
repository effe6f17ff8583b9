import { workerData } from 'node:worker_threads';
import { answerCalls, notify } from '@ign-train/base/internal';
import { SearchService } from './search-service.js';

answerCalls(new SearchService(workerData, notify));
