import { parentPort, workerData } from 'node:worker_threads';
import { seatHere } from './play/seat.js';

const seat = await seatHere(workerData);
parentPort!.on('message', async ([work, settings, number]: ['selfPlay' | 'pair', never, number]) =>
  parentPort!.postMessage(await seat[work](settings, number)),
);
