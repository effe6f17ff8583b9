// Tree searches in the search thread. Each game has a seat, and all seats share the net, so their leaves fill its batches.
import { makeUciMove } from '@ign-train/chess';
import {
  TreeSearcher,
  type TreeAnalysis,
  type TreeSettings,
  openNetwork,
  type ModelFile,
  type Network,
} from '@ign-train/zero/internal';
import { GameFollower, rootMovesOf, type Game } from './game.js';
import type { Report, SearchOrder } from './search-order.js';
import { Budget, type Limit } from '@ign-train/chess/portable';

/** A tree has no depth to count, so `go depth` is taken as this many simulations a ply. */
const SIMULATIONS_PER_PLY = 100;

export const simulationsOf = ({ nodes = Infinity, depth = Infinity }: Pick<Limit, 'nodes' | 'depth'>): number =>
  Math.min(nodes, SIMULATIONS_PER_PLY * depth);

export interface TreeNet {
  file: ModelFile;
  settings: Partial<TreeSettings>;
}

export class TreeService {
  private readonly seats = new Map<number, { follower: GameFollower; searcher: TreeSearcher }>();

  private constructor(
    private readonly network: Network,
    private settings: Partial<TreeSettings>,
  ) {}

  static async open({ file, settings }: TreeNet): Promise<TreeService> {
    return new TreeService(await openNetwork(file), settings);
  }

  configure(settings: Partial<TreeSettings>): void {
    this.settings = settings;
    this.seats.clear();
  }

  newGame(seat: number, names?: number[]): void {
    this.seat(seat).searcher.newGame(names);
  }

  evaluate(game: Game): Promise<number> {
    return this.network.centipawns(new GameFollower().follow(game));
  }

  async search(order: SearchOrder, shouldStop: () => boolean, onReport?: (report: Report) => void): Promise<Report> {
    const { follower, searcher } = this.seat(order.seat ?? 0);
    const { limit, chess960 } = order;
    const board = follower.follow(order);
    const budget = new Budget(limit, board.side, shouldStop);
    const named = (line: number[]): string[] => line.map((move) => makeUciMove(move, chess960));
    const inText = ({ line, lines, score, simulations, visits, resigns }: TreeAnalysis): Report => ({
      line: named(line),
      lines: lines?.map((one) => ({ ...one, line: named(one.line) })),
      score,
      depth: line.length,
      deepestPly: line.length,
      nodes: simulations,
      timeMs: budget.elapsedMs,
      resigns,
      visits: Object.fromEntries(visits.map(([move, count]) => [makeUciMove(move, chess960), count])),
    });
    const analysis = await searcher.search(board, {
      simulations: simulationsOf(limit),
      lines: order.lines,
      rootMoves: rootMovesOf(board, order.rootMoves),
      shouldStop: () => !budget.allowsIteration(0),
      onProgress: onReport && ((progress) => onReport(inText(progress))),
    });
    return inText(analysis);
  }

  private seat(number: number): { follower: GameFollower; searcher: TreeSearcher } {
    if (!this.seats.has(number))
      this.seats.set(number, { follower: new GameFollower(), searcher: new TreeSearcher(this.network, this.settings) });
    return this.seats.get(number)!;
  }
}
