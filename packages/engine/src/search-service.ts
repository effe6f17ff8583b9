// What runs in the search thread. Arguments and results are plain values, as they cross between threads.
import { NO_MOVE, listMoves, makeUciMove, parseUciMove, perft } from '@ign-train/chess';
import type { Evaluator } from './evaluation/evaluator.js';
import { HandcraftedEvaluator } from './evaluation/handcrafted.js';
import { createNetEvaluator } from './evaluation/net-evaluator.js';
import { fromMessage, type NetMessage } from './net-message.js';
import { GameFollower, type Game } from './game.js';
import type { Limit } from './search/budget.js';
import { Searcher, type Analysis } from './search/searcher.js';
import { DEFAULT_HASH_MB } from './search/transposition-table.js';

export interface SearchOrder extends Game {
  limit: Limit;
  chess960: boolean;
  /** Search only these moves. Illegal ones are left out. */
  rootMoves?: readonly string[];
  /** Makes the search report each iteration, and end when `stop` is called with this number or a higher one. */
  ticket?: number;
}

export interface Report extends Omit<Analysis, 'line'> {
  line: string[];
  permilleFull?: number;
}

export class SearchService {
  private readonly follower = new GameFollower();
  private evaluator: Evaluator = new HandcraftedEvaluator();
  private hashMb = DEFAULT_HASH_MB;
  private searcher = new Searcher(this.evaluator, this.hashMb);

  constructor(
    /** Holds the highest ticket that has been stopped. */
    private readonly stopped: Int32Array,
    private readonly onReport: (report: Report) => void,
  ) {}

  /** Without a net, goes back to the handcrafted evaluation. */
  setNet(net: NetMessage | undefined): void {
    this.evaluator = net ? createNetEvaluator(fromMessage(net)) : new HandcraftedEvaluator();
    this.setHash(this.hashMb);
  }

  setHash(megabytes: number): void {
    this.searcher = new Searcher(this.evaluator, megabytes);
    this.hashMb = megabytes;
  }

  newGame(): void {
    this.searcher.newGame();
  }

  search(order: SearchOrder): Report {
    const { searcher, stopped } = this;
    const { limit, chess960, ticket } = order;
    const board = this.follower.follow(order);
    const inText = (analysis: Analysis): Report => ({
      ...analysis,
      line: analysis.line.map((move) => makeUciMove(move, chess960)),
    });
    const rootMoves = order.rootMoves?.map((text) => parseUciMove(board, text)).filter((move) => move !== NO_MOVE);
    if (ticket === undefined) return inText(searcher.analyse(board, limit, { rootMoves }));
    const inFull = (analysis: Analysis): Report => ({
      ...inText(analysis),
      permilleFull: searcher.table.permilleFull(),
    });
    return inFull(
      searcher.analyse(board, limit, {
        rootMoves,
        shouldStop: () => Atomics.load(stopped, 0) >= ticket,
        onIteration: (analysis) => this.onReport(inFull(analysis)),
      }),
    );
  }

  evaluate(game: Game): number {
    return this.evaluator.evaluate(this.follower.follow(game));
  }

  /** The count of leaves under each legal move. */
  divide(order: Game & { depth: number; chess960: boolean }): [move: string, leaves: number][] {
    const board = this.follower.follow(order);
    return listMoves(board).map((move) => {
      board.make(move);
      const leaves = perft(board, order.depth - 1);
      board.unmake();
      return [makeUciMove(move, order.chess960), leaves];
    });
  }
}
