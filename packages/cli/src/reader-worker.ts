// One of the threads that read training data; see readers.ts.
import { workerData } from 'node:worker_threads';
import { answerCalls } from '@ign-train/base/internal';
import type { DataSet, Plan } from '@ign-train/core';
import { sampleBlock, type BlockRequest } from '@ign-train/core/internal';
import { openDataSet } from './data/games.js';
import { familyOf } from './train/families.js';
import type { Reader } from './readers.js';

const plan: Plan = workerData;
const sampler = familyOf(plan.arch).sampler(plan);
const sets = new Map<string, Promise<DataSet>>();

async function read(folder: string, request: BlockRequest): Promise<Uint32Array> {
  if (!sets.has(folder)) sets.set(folder, openDataSet(folder));
  const set = await sets.get(folder)!;
  const block = await set.readBlock(request.number);
  return sampleBlock(set, block, sampler, request, new Uint32Array(block.rows * sampler.words));
}

answerCalls<Reader>({ read }, (samples: Uint32Array<ArrayBuffer>) => [samples.buffer]);
