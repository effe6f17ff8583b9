import { parentPort, workerData } from 'node:worker_threads';
import { toIgnError } from '@ign-train/base';
import { SearchService } from './search-service.js';
import type { Call, Reply } from './search-thread.js';

const send = (reply: Reply): void => parentPort!.postMessage(reply);
const service = new SearchService(workerData, (report) => send({ report }));

async function answer([id, method, argument]: Call): Promise<void> {
  try {
    send({ id, result: await service[method](argument as never) });
  } catch (thrown) {
    const { code, message, kind } = toIgnError(thrown);
    send({ id, error: { code, message, kind } });
  }
}

// Exiting here, between two turns of the event loop, never cuts into a call of ONNX Runtime.
parentPort!.on('message', (call: Call | 'exit') => (call === 'exit' ? process.exit() : void answer(call)));
