// The options of the commands that run engines: those of `play`, and those that each game brings.
import { option } from '@ign-train/base/internal';
import * as play from '@ign-train/play/internal';
import { games, optionsOfGames } from '../games.js';

export const gameOption = option.choice(
  'the game',
  games.map(({ name }) => name),
  { unlessGiven: `the net's, or ${games[0].name}` },
);

export const generateOptions = { ...play.generateOptions, game: gameOption, ...optionsOfGames('generate') };
export const workOptions = { ...play.workOptions, game: gameOption };
export const matchOptions = { ...play.matchOptions, game: gameOption, ...optionsOfGames('match') };
