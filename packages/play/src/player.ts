/** Both sides' remaining time and increment, in milliseconds. */
export interface Clock {
  whiteMs: number;
  blackMs: number;
  whiteIncrementMs: number;
  blackIncrementMs: number;
}

/** A limit that gives the same search on any machine: a depth, or a number of nodes of either kind. */
export interface FixedLimit {
  depth?: number;
  nodes?: number;
  /** No iteration begins past this many nodes. `nodes`, if it is given too, stops the last one. */
  softNodes?: number;
  /** Reversi: play exactly from this many empty squares. */
  solve?: number;
}

/** A search ends at the first limit that it reaches. At least one is given. */
export interface SearchLimit extends FixedLimit {
  moveTimeMs?: number;
  clock?: Clock;
  /** With a clock: the moves until it is topped up. */
  movesToGo?: number;
}

export function fixedPart({ depth, nodes, softNodes, solve }: FixedLimit): FixedLimit {
  return { depth, nodes, softNodes, solve };
}

/** What a player must be told of the rules before it starts. */
export interface Variant {
  chess960: boolean;
}

export const STANDARD: Variant = { chess960: false };

export interface SearchRequest {
  /** Where the game began: a FEN in chess, and OBF in Reversi. */
  fen: string;
  /** The moves since then, in UCI notation or as squares. In Chess960 the king castles by taking its rook. */
  moves: readonly string[];
  limit: SearchLimit;
}

/** A score from the view of the side to move. */
export interface Score {
  /** `cp` is the game's unit: centipawns or discs. `mate` counts moves as UCI does, and is at most 0 for the mated. */
  unit: 'cp' | 'mate';
  value: number;
  /** Absent when the score is exact. */
  bound?: 'lower' | 'upper';
}

export interface SearchResult {
  /** Absent when the player holds that the game is drawn, and will not play on. The caller checks that it is legal. */
  move?: string;
  /** The score of the first line, if the player gave one. */
  score?: Score;
  depth?: number;
  nodes?: number;
  /** How often a tree search visited each move, by its name in UCI notation. */
  visits?: Record<string, number>;
  /** The player makes its move, and then gives up. */
  resigns?: boolean;
}

/**
 * Something that chooses moves: an engine's process, or an engine in a worker thread. It takes one call at a time.
 * A player that breaks rejects with an `IgnError` whose code begins with `ENGINE_`; close it and start another.
 */
export interface Player {
  /** The name that the player gives itself, with its version. */
  readonly name: string;
  /** Set by the built-in engines, whose limits need no confirming. */
  readonly keepsLimits?: boolean;
  /** Gets ready for a match at this limit, so that no clock pays for that. A limit of no kind means a clock. */
  prepare?(limit: SearchLimit): Promise<void>;
  /**
   * Forgets all earlier searches, so that what follows depends only on the requests that follow. A game
   * of self-play comes with numbers that name it, for a player that explores by chance to seed that with.
   */
  newGame(names?: number[]): Promise<void>;
  search(request: SearchRequest): Promise<SearchResult>;
  /**
   * Static evaluations for the side to move, or undefined for a position that it gives none for. Not every engine has
   * the command, and some exit on it.
   */
  evaluate?(positions: readonly string[]): Promise<(number | undefined)[]>;
  /** Frees the process or thread, and rejects a call in progress. It never fails, and may be called again. */
  close(): Promise<void>;
}

/** Starts one more player. All that it starts have the same settings. */
export interface PlayerFactory {
  /** With `sharesThread`, up to `gamesPerThread` of the players run in one thread. */
  (variant: Variant & { sharesThread?: boolean }): Promise<Player>;
  /** Set where players gain from playing side by side, as they do when their net takes positions in batches. */
  gamesPerThread?: number;
}
