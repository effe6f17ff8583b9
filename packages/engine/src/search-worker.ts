import { parentPort, workerData } from 'node:worker_threads';
import { toIgnError } from '@ign-train/provenance';
import type { Call, Reply } from './search-thread.js';
import { SearchService } from './search-service.js';

const send = (reply: Reply): void => parentPort!.postMessage(reply);
const service = new SearchService(workerData, (report) => send({ report }));

let queue = Promise.resolve();
parentPort!.on('message', ([method, argument]: Call) => {
  queue = queue.then(async () => {
    try {
      send({ result: await service[method](argument as never) });
    } catch (thrown) {
      const { code, message, kind } = toIgnError(thrown);
      send({ error: { code, message, kind } });
    }
  });
});
