// The one list of games. The first is the one meant where nothing says otherwise.
import { IgnError } from '@ign-train/base';
import { chess, reversi } from '@ign-train/engine';
import type { Game } from '@ign-train/play';
import type { GameOptions } from '@ign-train/play/internal';

const listed = [chess, reversi] as const;

export const games: readonly Game[] = listed;

type Work = keyof GameOptions;
type AllOf<Union> = (Union extends unknown ? (one: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** The own options of all games. Where two share a name, the first describes it. */
export function optionsOfGames<Kind extends Work>(work: Kind): AllOf<(typeof listed)[number]['options'][Kind]> {
  return Object.assign({}, ...[...games, ...games.toReversed()].map(({ options }) => options[work]));
}

/** The names of the options that only other games take. */
export function foreignOptions(game: Game, work: Work): string[] {
  return Object.keys(optionsOfGames(work)).filter((name) => !(name in game.options[work]));
}

export function gameNamed(name: string): Game {
  const game = games.find((other) => other.name === name);
  if (game) return game;
  throw new IgnError('WRONG_GAME', `the game "${name}" needs a newer ign-train`);
}

/** The game that claims one of these files as its net, if any does. */
export async function gameOfNets(...nets: (string | undefined)[]): Promise<Game | undefined> {
  for (const game of games) for (const net of nets) if (net !== undefined && (await game.ownsNet?.(net))) return game;
}

/** Refuses a recipe's key that means nothing in this game. */
export function refuseStray(game: Game, work: Work, step: object): void {
  const stray = [...game.lacks, ...foreignOptions(game, work)].find((name) => Reflect.get(step, name) !== undefined);
  if (stray) throw new IgnError('BAD_ARGUMENT', `"${stray}" does not apply to ${game.name}`);
}
