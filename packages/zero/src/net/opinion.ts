// What a net makes of one position, for people to read.
import { listMoves, makeUciMove, type Board, type Score } from '@ign-train/chess/portable';
import { priorsOf, toCentipawns } from '../encoding.js';
import { TreeSearcher } from '../search/searcher.js';
import type { Predictor } from './network.js';

export interface MoveOpinion {
  /** In UCI notation. */
  move: string;
  /** The net's probability. Those of the legal moves add up to 1. */
  prior: number;
  /** Only after a search. */
  visits?: number;
  /** For the side that makes the move, if the search tried it. */
  score?: Score;
}

export interface Opinion {
  /** The net's own value, in centipawns for the side to move. */
  raw: number;
  /** From a net with a win, draw and loss head. */
  wdl?: { win: number; draw: number; loss: number };
  /** Every legal move: by prior, or after a search with its choice first. */
  moves: MoveOpinion[];
  search?: { simulations: number; score: Score; line: string[] };
}

export interface OpinionOptions {
  /** Also search this many simulations. */
  nodes?: number;
  signal?: AbortSignal;
}

export async function opinionOf(net: Predictor, board: Board, { nodes, signal }: OpinionOptions): Promise<Opinion> {
  const { policy, value, wdl } = await net.predict(board);
  const legal = listMoves(board);
  const priors = priorsOf(policy, legal, board.side);
  const moves = legal
    .map((move, i) => ({ move: makeUciMove(move), prior: priors[i] }))
    .sort((a, b) => b.prior - a.prior);
  const own = { raw: toCentipawns(value), ...(wdl && { wdl: { win: wdl[0], draw: wdl[1], loss: wdl[2] } }) };
  if (nodes === undefined) return { ...own, moves };

  const limit = { simulations: nodes, lines: Infinity, shouldStop: () => Boolean(signal?.aborted) };
  const { lines = [], line, score, simulations } = await new TreeSearcher(net).search(board, limit);
  signal?.throwIfAborted();
  const untried = new Map(moves.map((one) => [one.move, { ...one, visits: 0 }]));
  const tried = lines.map(({ line: [first], visits, score }) => {
    const one = untried.get(makeUciMove(first))!;
    untried.delete(one.move);
    return { ...one, visits, score };
  });
  return {
    ...own,
    moves: [...tried, ...untried.values()],
    search: { simulations, score, line: line.map((move) => makeUciMove(move)) },
  };
}
