import type { SearchLimit } from '@ign-train/play/internal';
import { WHITE } from '../board/types.js';
import { MAX_DEPTH } from './scores.js';

/** With no limit at all, a search runs until it is stopped. */
export interface Limit extends SearchLimit {
  /** Moves until the clock is topped up. */
  movesToGo?: number;
  /** Ends the search once it finds a mate in this many moves. */
  mate?: number;
  /** Time kept back on each move of a game on the clock, for the way to the GUI and back. */
  overheadMs?: number;
}

export const DEFAULT_OVERHEAD_MS = 20;
const NODES_BETWEEN_CHECKS = 512;

/** Decides when a search ends. Only time limits and `shouldStop` make that depend on the machine. */
export class Budget {
  readonly depth: number;
  /** Depth 1 may take this many nodes whatever the limit. Only a board crowded with queens needs more. */
  readonly graceNodes: number;
  private readonly nodes: number;
  private readonly softNodes: number;
  private readonly startedAt = performance.now();
  /** No iteration starts after this time, and none goes on after `hardMs`. */
  private readonly softMs: number = Infinity;
  private readonly hardMs: number;

  constructor(
    limit: Limit,
    side: number,
    private readonly shouldStop: () => boolean = () => false,
  ) {
    const { depth = MAX_DEPTH, nodes = Infinity, moveTimeMs = Infinity, clock } = limit;
    this.depth = Math.max(1, Math.min(depth, MAX_DEPTH));
    this.nodes = nodes;
    this.graceNodes = nodes < Infinity ? 100_000 : 10_000;
    this.softNodes = limit.softNodes ?? Infinity;
    this.hardMs = moveTimeMs;
    if (clock) {
      const leftMs = (side === WHITE ? clock.whiteMs : clock.blackMs) - (limit.overheadMs ?? DEFAULT_OVERHEAD_MS);
      const incrementMs = side === WHITE ? clock.whiteIncrementMs : clock.blackIncrementMs;
      const shareMs = leftMs / Math.min(limit.movesToGo || 20, 30) + 0.75 * incrementMs;
      this.hardMs = Math.min(moveTimeMs, 3 * shareMs, 0.7 * leftMs);
      this.softMs = Math.min(0.6 * shareMs, this.hardMs / 2);
    }
  }

  get elapsedMs(): number {
    return performance.now() - this.startedAt;
  }

  isSpent(nodes: number): boolean {
    return nodes >= this.nodes || this.elapsedMs >= this.hardMs || this.shouldStop();
  }

  /** How many more nodes may pass before `isSpent` is asked again. */
  nodesUntilCheck(nodes: number): number {
    return Math.min(NODES_BETWEEN_CHECKS, this.nodes - nodes) | 0;
  }

  allowsIteration(nodes: number): boolean {
    return nodes < this.softNodes && this.elapsedMs < this.softMs && !this.isSpent(nodes);
  }
}
