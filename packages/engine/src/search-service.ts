// What runs in the search thread. Arguments and results are plain values, as they cross between threads.
import { listMoves, makeUciMove } from '@ign-train/chess';
import { chessRules, perft } from '@ign-train/chess/internal';
import { playOut, variantOf, type GameRecord, type Player, type SelfPlayJob } from '@ign-train/play/internal';
import type { TreeSettings } from '@ign-train/zero/internal';
import {
  type Evaluator,
  HandcraftedEvaluator,
  Searcher,
  type Analysis,
  DEFAULT_HASH_MB,
} from '@ign-train/chess/portable';
import { createNetEvaluator } from '@ign-train/nnue';
import { fromMessage, type NetMessage } from './net-message.js';
import { GameFollower, rootMovesOf, type Game } from './game.js';
import { ENGINE_NAME } from './identity.js';
import { LAST_TICKET, resultOf, type Report, type SearchOrder } from './search-order.js';
import { TreeService, type TreeNet } from './tree-service.js';

export class SearchService {
  private readonly follower = new GameFollower();
  private evaluator: Evaluator = new HandcraftedEvaluator();
  private hashMb = DEFAULT_HASH_MB;
  private searcher = new Searcher(this.evaluator, this.hashMb);
  /** Takes the place of the alpha-beta search while there is a zero net. */
  private tree?: TreeService;

  constructor(
    /** Holds the highest ticket that has been stopped. */
    private readonly stopped: Int32Array,
    private readonly onReport: (report: Report) => void,
  ) {}

  /** Without a net, goes back to the handcrafted evaluation. */
  async setNet(net: NetMessage | TreeNet | undefined): Promise<void> {
    if (net && 'file' in net) return void (this.tree = await TreeService.open(net));
    this.tree = undefined;
    this.evaluator = net ? createNetEvaluator(fromMessage(net)) : new HandcraftedEvaluator();
    this.setHash(this.hashMb);
  }

  setHash(megabytes: number): void {
    this.searcher = new Searcher(this.evaluator, megabytes);
    this.hashMb = megabytes;
  }

  setTreeSettings(settings: Partial<TreeSettings>): void {
    this.tree?.configure(settings);
  }

  newGame({ seat = 0, names }: { seat?: number; names?: number[] } = {}): void {
    if (this.tree) this.tree.newGame(seat, names);
    else this.searcher.newGame();
  }

  search(order: SearchOrder): Report | Promise<Report> {
    const { searcher, stopped } = this;
    const { limit, chess960, ticket } = order;
    const shouldStop = (): boolean => Atomics.load(stopped, 0) >= (ticket ?? LAST_TICKET);
    if (this.tree) return this.tree.search(order, shouldStop, ticket === undefined ? undefined : this.onReport);
    const board = this.follower.follow(order);
    const inText = (analysis: Analysis): Report => ({
      ...analysis,
      line: analysis.line.map((move) => makeUciMove(move, chess960)),
    });
    const rootMoves = rootMovesOf(board, order.rootMoves);
    if (ticket === undefined) return inText(searcher.analyse(board, limit, { rootMoves }));
    const inFull = (analysis: Analysis): Report => ({
      ...inText(analysis),
      permilleFull: searcher.table.permilleFull(),
    });
    return inFull(
      searcher.analyse(board, limit, {
        rootMoves,
        shouldStop,
        onIteration: (analysis) => this.onReport(inFull(analysis)),
      }),
    );
  }

  /** A whole game of self-play, as a shallow search is quicker than a message. */
  playOut(job: SelfPlayJob): Promise<GameRecord | undefined> {
    const { chess960 } = variantOf(job.settings);
    const player: Player = {
      name: ENGINE_NAME,
      keepsLimits: true,
      newGame: async () => this.newGame(),
      search: async ({ fen, moves, limit }) => resultOf(await this.search({ fen, moves, limit, chess960 })),
      close: async () => {},
    };
    return playOut(chessRules, player, job);
  }

  evaluate(game: Game): number | Promise<number> {
    return this.tree?.evaluate(game) ?? this.evaluator.evaluate(this.follower.follow(game));
  }

  evaluateAll(positions: readonly string[]): Promise<number[]> {
    return Promise.all(positions.map(async (fen) => this.evaluate({ fen, moves: [] })));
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
