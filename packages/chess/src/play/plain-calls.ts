// Self-play and matches of chess for a caller that brings its own players.
import * as play from '@ign-train/play/internal';
import type { GameRecord } from '@ign-train/play';
import { chessGame } from './game.js';
import type { GameSettings, SelfPlaySettings } from './settings.js';

export const plainChess = chessGame();

export interface SelfPlayOptions extends play.SelfPlayOptions {
  settings: SelfPlaySettings;
}

export type PlayMatchOptions = play.PlayMatchOptions & Partial<GameSettings>;
export type PlayedMatch = play.PlayedMatch<GameSettings>;

/** Plays numbered games and yields them in order. Each depends only on the settings and its number. */
export const selfPlay = (options: SelfPlayOptions): AsyncGenerator<GameRecord> => play.selfPlay(plainChess, options);

/** Plays each opening from both sides. */
export const playMatch = (options: PlayMatchOptions): Promise<PlayedMatch> =>
  play.playMatch(plainChess, options) as Promise<PlayedMatch>;
