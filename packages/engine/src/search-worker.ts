import { parentPort, workerData } from 'node:worker_threads';
import { toIgnError } from '@ign-train/provenance';
import { SearchService } from './search-service.js';
import type { Call, Reply } from './search-thread.js';

const send = (reply: Reply): void => parentPort!.postMessage(reply);
const service = new SearchService(workerData, (report) => send({ report }));

parentPort!.on('message', ([method, argument]: Call) => {
  try {
    send({ result: service[method](argument as never) });
  } catch (thrown) {
    const { code, message, kind } = toIgnError(thrown);
    send({ error: { code, message, kind } });
  }
});
