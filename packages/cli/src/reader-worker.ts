// One of the threads that read training data; see readers.ts.
import { parentPort, workerData } from 'node:worker_threads';
import { toIgnError } from '@ign-train/base';
import type { DataSet, Plan } from '@ign-train/core';
import { sampleBlock } from '@ign-train/core/internal';
import { openDataSet } from './data/games.js';
import { familyOf } from './train/families.js';
import type { ReaderJob, ReaderReply } from './readers.js';

const plan: Plan = workerData;
const sampler = familyOf(plan.arch).sampler(plan);
const sets = new Map<string, Promise<DataSet>>();

parentPort!.on('message', async ({ id, folder, request }: ReaderJob) => {
  try {
    if (!sets.has(folder)) sets.set(folder, openDataSet(folder));
    const set = await sets.get(folder)!;
    const block = await set.readBlock(request.number);
    const room = new Uint32Array(block.rows * sampler.words);
    const samples = await sampleBlock(set, block, sampler, request, room);
    parentPort!.postMessage({ id, samples } satisfies ReaderReply, [room.buffer]);
  } catch (thrown) {
    const { code, message, kind } = toIgnError(thrown);
    parentPort!.postMessage({ id, error: { code, message, kind } } satisfies ReaderReply);
  }
});
