import { workerData } from 'node:worker_threads';
import { answerCalls } from '@ign-train/base/internal';
import { EvalFile } from '@ign-train/fm';
import { Searcher } from '@ign-train/reversi';
import { LocalPlayer, serviceOf, type PlayerService } from './reversi/player.js';

async function start({ net, arch }: { net?: string; arch?: string }): Promise<PlayerService> {
  return serviceOf(new LocalPlayer(new Searcher(net === undefined ? undefined : await EvalFile.read(net, arch))));
}

answerCalls(start(workerData));
