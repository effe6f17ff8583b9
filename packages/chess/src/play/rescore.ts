import { IgnError, type TaskOptions } from '@ign-train/base';
import { withFolderLock } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import { allocateBlock, copyBlock, ResumableDataSet, sliceBlock } from '@ign-train/core/internal';
import { readArtifact, type Signing } from '@ign-train/provenance';
import { Board } from '../board/board.js';
import { makeFen } from '../board/fen.js';
import { hasLegalMove } from '../board/generate.js';
import { hasChess960Castling, isTactical } from '../board/rules.js';
import { NO_MOVE } from '../board/types.js';
import { CHESS_COLUMNS, chessKind, loadRow, MATE_SCORE, NO_SCORE, TACTICAL } from '../data/columns.js';
import type { ChessBlock, ChessLayout } from '../data/columns.js';
import { openChessData } from '../data/in-place.js';
import { mateInMoves } from '../formats/epd.js';
import type { Player, PlayerFactory, Score } from '../player.js';
import { scoreFault, type ScoreCounts } from './filter.js';
import { legalMove } from './game.js';
import { storedScore } from './game-record.js';
import { runInOrder } from './pool.js';
import type { FixedLimit } from './settings.js';
import type { Labeller } from './write-games.js';

/** Positions searched after one `ucinewgame`. Clearing the engine for each would cost more than a shallow search. */
export const BATCH_ROWS = 64;

export interface RescoreDataOptions extends TaskOptions {
  data: string;
  out: string;
  limit: FixedLimit;
  player: PlayerFactory;
  labeller: Labeller;
  threads: number;
  signing?: Signing;
}

interface RescoreState extends ScoreCounts {
  deterministic: boolean;
  chess960: boolean;
}

export interface Rescored extends RescoreState {
  positions: number;
  resumedFrom: number;
}

/** Copies of the rows from `first` on, a batch at a time, wherever the data set's blocks happen to end. */
export async function* batchesOf(dataSet: DataSet<ChessLayout>, first: number): AsyncGenerator<ChessBlock> {
  let batch = allocateBlock(CHESS_COLUMNS, BATCH_ROWS);
  let filled = 0;
  for (const [number, { firstRow, rows }] of dataSet.blocks.entries()) {
    if (firstRow + rows <= first) continue;
    const block = await dataSet.readBlock(number);
    for (let start = Math.max(0, first - firstRow); start < rows;) {
      const end = Math.min(rows, start + BATCH_ROWS - filled);
      copyBlock(CHESS_COLUMNS, sliceBlock(CHESS_COLUMNS, block, start, end), batch, filled);
      filled += end - start;
      start = end;
      if (filled < BATCH_ROWS) continue;
      yield batch;
      [batch, filled] = [allocateBlock(CHESS_COLUMNS, BATCH_ROWS), 0];
    }
  }
  if (filled > 0) yield sliceBlock(CHESS_COLUMNS, batch, 0, filled);
}

function label(score: Score | undefined): number {
  if (!score || score.bound) return NO_SCORE;
  const within = (limit: number): number => Math.max(-limit, Math.min(limit, score.value));
  return score.unit === 'mate' ? mateInMoves(within(500)) : within(MATE_SCORE);
}

/** Replaces the moves and scores of a batch with the player's. */
export async function rescoreBatch(
  batch: ChessBlock,
  player: Player,
  limit: FixedLimit,
  chess960: boolean,
): Promise<ScoreCounts> {
  const counts = { missing: 0, bound: 0, mate: 0 };
  const { columns } = batch;
  const board = new Board();
  await player.newGame();
  for (let row = 0; row < batch.rows; row++) {
    const fen = makeFen(loadRow(batch, row, board), { shredder: chess960 });
    const answer = hasLegalMove(board) ? await player.search({ fen, moves: [], limit }) : {};
    const move = answer.move === undefined ? NO_MOVE : legalMove(player, board, answer.move);
    const fault = scoreFault(storedScore(answer.score));
    if (fault) counts[fault]++;
    columns.move[row] = move;
    columns.score[row] = label(answer.score);
    columns.flags[row] = (columns.flags[row] & ~TACTICAL) | (isTactical(board, move) ? TACTICAL : 0);
  }
  return counts;
}

async function needsChess960(dataSet: DataSet<ChessLayout>, { signal, onProgress }: TaskOptions): Promise<boolean> {
  const board = new Board();
  let done = 0;
  for await (const block of dataSet) {
    signal?.throwIfAborted();
    for (let row = 0; row < block.rows; row++) if (hasChess960Castling(loadRow(block, row, board))) return true;
    onProgress?.({ task: 'reading', done: (done += block.rows), total: dataSet.index.positions });
  }
  return false;
}

async function rescore(input: DataSet<ChessLayout>, options: RescoreDataOptions): Promise<Rescored> {
  const { limit, labeller, threads, signal, onProgress, onWarning } = options;
  const parent = await readArtifact(options.data);
  const source = { evidence: 'measured', supplies: 'scores', ...labeller.identity, ...limit, scoreUnit: 100 } as const;
  const data = await ResumableDataSet.open<RescoreState, ChessLayout>(
    options.out,
    chessKind(),
    { parent: parent.sha256, ...source },
    options,
  );
  const { earlier, writer, committed: resumedFrom } = data;
  await input.verify(options);
  const state = earlier?.state ?? {
    ...{ missing: 0, bound: 0, mate: 0 },
    deterministic: await labeller.probe(),
    chess960: await needsChess960(input, options),
  };
  const { deterministic, chess960 } = state;
  const total = input.index.positions;

  function commit(): Promise<void> {
    const { positions } = writer;
    return data.commit(state, positions === total, {
      ...{ game: 'chess', positions, games: input.index.games, derivation: { operation: 'rescore' } },
      sources: [{ ...source, positions, deterministic, settings: { chess960 } }],
      parents: [parent],
      teachers: labeller.teachers,
    });
  }

  const work = async (batch: ChessBlock, player: Player): Promise<[ChessBlock, ScoreCounts]> => [
    batch,
    await rescoreBatch(batch, player, limit, chess960),
  ];
  const pool = { factories: [options.player], chess960, threads, signal, onWarning };
  try {
    for await (const [batch, counts] of runInOrder(batchesOf(input, resumedFrom), work, pool)) {
      await writer.append(batch);
      for (const fault of ['missing', 'bound', 'mate'] as const) state[fault] += counts[fault];
      if (data.isShardFull) await commit();
      onProgress?.({ task: 'rescoring', done: writer.positions, total });
    }
  } finally {
    if (writer.positions > data.committed || earlier?.needsSigning) await commit();
  }
  return { positions: total, ...state, resumedFrom };
}

/** Writes a data set's positions again, in the same order, with a player's scores and best moves. It resumes. */
export async function rescoreData(options: RescoreDataOptions): Promise<Rescored> {
  const input = await openChessData(options.data);
  if (input.index.positions === 0) throw new IgnError('NO_POSITIONS', `${options.data}: there are no positions`);
  return withFolderLock(options.out, () => rescore(input, options));
}
