import type { Source } from '@ign-train/provenance';
import type { FileDigest } from '@ign-train/provenance/internal';
import type { FixedLimit, Variant } from './player.js';

/** `1-0` is a win for side 0: White in chess, and Black in Reversi. */
export type GameResult = '1-0' | '0-1' | '1/2-1/2';

export interface Outcome {
  result: GameResult;
  /** How it came about, such as `checkmate` or `time forfeit`. */
  end: string;
  /** Side 0's lead, in a game that counts one. */
  margin?: number;
}

/** The board of a game in progress. A forced pass is no move: the other side is to move at once. */
export interface Position {
  readonly side: number;
  readonly ply: number;
  /** Gives the move's usual name, or nothing if it is not legal. */
  play(move: string): string | undefined;
  /** The end of the game by its rules, if it has come. */
  outcome(): Outcome | undefined;
  /** In the form that `Rules.position` reads. */
  toString(): string;
}

export interface Rules {
  /** In lower case, the side that makes a game's first move first. */
  readonly sides: readonly ['white', 'black'] | readonly ['black', 'white'];
  /** The usual starting position. */
  readonly start: string;
  /** `text` is a FEN in chess, and OBF in Reversi. */
  position(text: string, variant: Variant): Position;
}

/** A start and the moves that are played from it before the players take over. */
export interface Opening {
  fen: string;
  moves: string[];
  /** Moves after those, which are played in the place of the player's. Its scores are kept. */
  forced?: string[];
}

/** Numbered openings, from a file or from an engine. */
export interface Openings extends Pick<Source, 'genfens'> {
  /** Of the file that they are from, or that the engine was given. */
  digest?: FileDigest;
  size: number;
  line(number: number): Opening;
  /** Set where they are made as they are needed. Gives those that this attempt at this game draws from. */
  forGame?(game: number, attempt: number): Promise<Openings>;
  /** Stops the making of those that were not needed after all. */
  close?(): Promise<void>;
}

/** When a game is stopped early. A count of 0 plies turns that rule off. */
export interface Adjudication {
  winScore: number;
  winPlies: number;
  drawScore: number;
  drawPlies: number;
  drawAfter: number;
  maxPlies: number;
}

/** What self-play and matches share. A game that leaves out the adjudication is always played to its end. */
export interface GameSettings extends Partial<Adjudication> {
  seed: number;
  randomPlies: number;
  variant?: string;
  /** An opening whose first score is further than this from level is dropped. 0 keeps all. */
  maxOpeningScore?: number;
}

export interface SelfPlaySettings extends GameSettings, FixedLimit {
  /** Megabytes for the table that skips repeated positions. */
  repeatTable?: number;
}

export const variantOf = ({ variant = 'standard' }: GameSettings): Variant => ({ chess960: variant !== 'standard' });

export const drawBy = (end: string): Outcome => ({ result: '1/2-1/2', end });
export const lossOf = (side: number, end: string): Outcome => ({ result: side === 0 ? '0-1' : '1-0', end });
