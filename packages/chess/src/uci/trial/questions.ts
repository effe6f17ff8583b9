// Each question has a process of its own, as some engines exit on a command that they do not know.
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import { playChosen, STANDARD } from '@ign-train/play/internal';
import { parseFen } from '../../board/fen.js';
import { chessRules } from '../../play/rules.js';
import type { UciEngine } from '../engine.js';
import { isQuiet } from './positions.js';

export type Starter = () => Promise<UciEngine>;

async function alone<Result>(
  start: Starter,
  { signal }: TaskOptions,
  work: (engine: UciEngine) => Promise<Result>,
): Promise<Result> {
  const engine = await start();
  const stop = (): void => void engine.close();
  signal?.addEventListener('abort', stop);
  try {
    return await work(engine);
  } finally {
    signal?.removeEventListener('abort', stop);
    await engine.close();
    signal?.throwIfAborted();
  }
}

/** The lines that answer a command in each position. None at all from an engine that it breaks. */
export function repliesTo(start: Starter, command: string, fens: string[], task: TaskOptions): Promise<string[][]> {
  const noReplies = (error: unknown): string[][] | Promise<never> =>
    error instanceof IgnError && error.code.startsWith('ENGINE_') ? [] : Promise.reject(error);
  return alone(start, task, (engine) => engine.replies(fens, command).catch(noReplies));
}

export interface ShallowSearch {
  score?: number;
  /** The position after its move, if that is quiet. The score is then minus the static score there. */
  leaf?: string;
}

async function searchOnePly(engine: UciEngine, fen: string): Promise<ShallowSearch> {
  await engine.newGame();
  const { move, score } = await engine.search({ fen, moves: [], limit: { depth: 1 } });
  if (move === undefined || score?.unit !== 'cp' || score.bound) return { score: score?.value };
  const position = chessRules.position(fen, STANDARD);
  playChosen(position, move, engine);
  const leaf = position.toString();
  return { score: score.value, leaf: isQuiet(parseFen(leaf)) ? leaf : undefined };
}

/** Searches of depth 1, in the groups that the positions come in. */
export function searchShallowly(start: Starter, groups: string[][], task: TaskOptions): Promise<ShallowSearch[][]> {
  return alone(start, task, async (engine) => {
    const answers: ShallowSearch[][] = groups.map(() => []);
    for (const [at, fens] of groups.entries())
      for (const fen of fens) answers[at].push(await searchOnePly(engine, fen));
    return answers;
  });
}
