import type { GameRecord } from '@ign-train/play/internal';
import * as play from '@ign-train/play/internal';
import { chessGame } from './game.js';
import type { SelfPlaySettings } from './settings.js';

export interface SelfPlayOptions extends play.SelfPlayOptions {
  settings: SelfPlaySettings;
}

/** Plays numbered games with the caller's own player, in order. Each depends only on the settings and its number. */
export const selfPlay = (options: SelfPlayOptions): AsyncGenerator<GameRecord> => play.selfPlay(chessGame(), options);
