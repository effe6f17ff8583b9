import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { IgnError } from '@ign-train/base';
import { packGames, type ReversiBlock } from '../data/layout.js';
import { workerUrl } from '../worker-url.js';
import { playPair, type OpeningSettings, type PlayedPair } from './pair.js';
import { BUILTIN, openPlayer, type Player, type PlayerSettings } from './player.js';
import { selfPlayGame, type SelfPlaySettings } from './self-play.js';

/** One thread's players. It is given whole games, since a shallow search is quicker than a message between threads. */
export interface Seat {
  selfPlay(settings: SelfPlaySettings, number: number): Promise<ReversiBlock>;
  pair(settings: OpeningSettings, number: number): Promise<PlayedPair>;
  close(): Promise<void>;
}

export async function seatHere(sides: PlayerSettings[]): Promise<Seat> {
  const players: Player[] = [];
  const close = async (): Promise<void> => void (await Promise.all(players.map((player) => player.close())));
  try {
    for (const side of sides) players.push(await openPlayer(side));
  } catch (error) {
    await close();
    throw error;
  }
  return {
    selfPlay: async (settings, number) => packGames([await selfPlayGame(players[0], settings, number)], number),
    pair: (settings, number) => playPair(players, settings, number),
    close,
  };
}

function seatInWorker(sides: PlayerSettings[]): Seat {
  const worker = new Worker(workerUrl, { workerData: sides, execArgv: [] });
  const ended = new AbortController();
  worker.on('error', (error) => ended.abort(error));
  worker.on('exit', () => ended.abort(new IgnError('WORKER_STOPPED', 'a search thread stopped', { kind: 'failure' })));
  async function ask<Result>(...message: unknown[]): Promise<Result> {
    worker.postMessage(message);
    const answer = await once(worker, 'message', { signal: ended.signal }).catch(() => ended.signal.throwIfAborted());
    return answer![0];
  }
  return {
    selfPlay: (settings, number) => ask('selfPlay', settings, number),
    pair: (settings, number) => ask('pair', settings, number),
    close: async () => void (await worker.terminate()),
  };
}

/** Edax runs in processes of its own, so only the built-in search needs a thread. */
export async function openSeat(sides: PlayerSettings[]): Promise<Seat> {
  return sides.every(({ engine }) => engine === BUILTIN) ? seatInWorker(sides) : seatHere(sides);
}
