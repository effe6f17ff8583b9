import { workerData } from 'node:worker_threads';
import { answerCalls } from '@ign-train/base/internal';
import { EvalFile } from './net/eval-file.js';
import { LocalPlayer, serviceOf, type PlayerService } from './play/builtin.js';
import { Searcher } from './search/searcher.js';

async function start(net?: string): Promise<PlayerService> {
  return serviceOf(new LocalPlayer(new Searcher(net === undefined ? undefined : await EvalFile.read(net))));
}

answerCalls(start(workerData));
