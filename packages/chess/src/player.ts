/** Both sides' remaining time and increment, in milliseconds. */
export interface Clock {
  whiteMs: number;
  blackMs: number;
  whiteIncrementMs: number;
  blackIncrementMs: number;
}

/** A search ends at the first limit that it reaches. At least one is given. */
export interface SearchLimit {
  depth?: number;
  nodes?: number;
  moveTimeMs?: number;
  clock?: Clock;
}

export interface SearchRequest {
  /** Where the game began. */
  fen: string;
  /** The moves since then, in UCI notation. In Chess960 the king castles by taking its rook. */
  moves: readonly string[];
  limit: SearchLimit;
}

/** A score from the view of the side to move. */
export interface Score {
  /** `mate` counts moves as UCI does, and is negative or zero for the side that is mated. */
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
 * Something that chooses moves: a UCI process, or an engine in a worker thread. It takes one call at a time.
 * A player that breaks rejects with an `IgnError` whose code begins with `ENGINE_`; close it and start another.
 */
export interface Player {
  /** The name that the player gives itself, with its version. */
  readonly name: string;
  /**
   * Forgets all earlier searches, so that what follows depends only on the requests that follow. A game
   * of self-play comes with numbers that name it, for a player that explores by chance to seed that with.
   */
  newGame(names?: number[]): Promise<void>;
  search(request: SearchRequest): Promise<SearchResult>;
  /** Frees the process or thread, and rejects a call in progress. It never fails, and may be called again. */
  close(): Promise<void>;
}

/** Starts one more player. All that it starts have the same settings. */
export interface PlayerFactory {
  /** With `sharesThread`, up to `gamesPerThread` of the players run in one thread. */
  (variant: { chess960: boolean; sharesThread?: boolean }): Promise<Player>;
  /** Set where players gain from playing side by side, as they do when their net takes positions in batches. */
  gamesPerThread?: number;
}
