import { IgnError } from '@ign-train/base';
import {
  type TaskOptions,
  leavesOf,
  settle,
  valueAt,
  type Filled,
  type Options,
  type OptionsOf,
} from '@ign-train/base/internal';
import type { Game } from '../game.js';

/** Refuses those of the options that have one of these names. */
export function refuseOptions(game: Game, names: readonly string[], schema: Options, options: object): void {
  const stray = leavesOf(schema).find(
    ({ place }) => names.includes(place.at(-1)!) && valueAt(options, place) !== undefined,
  );
  if (stray) throw new IgnError('BAD_ARGUMENT', `--${stray.flag || stray.key} does not apply to ${game.name}`);
}

/** Checks a call's options: those that every game has, and `own`, the game's. */
export async function settleFor<Schema extends Options, Given extends OptionsOf<Schema> & TaskOptions>(
  game: Game,
  schema: Schema,
  given: Given,
  own: Options = {},
): Promise<Given & Filled<Schema>> {
  const options = await settle({ ...schema, ...own } as Schema, given);
  refuseOptions(game, game.lacks, schema, options);
  return options;
}
