// The unit of an engine's scores is found or given. Only an engine that shows no sign of normalising is taken at its word.
import { IgnError } from '@ign-train/base';
import { type TaskOptions } from '@ign-train/base/internal';
import type { EngineChoice, FoundUnit, OpenedEngine } from '../engine.js';
import type { Game } from '../game.js';
import type { PlayerFactory } from '../player.js';

/** An engine whose `eval` is this near its search prints its own units, and tells nothing of a net. */
const SAME_UNIT = 0.05;

/** The engine with the options that its scores need to become labels. They are stated like any that a user sets. */
export async function openForLabels(
  game: Game,
  choice: EngineChoice & TaskOptions & { scoreUnit?: number },
): Promise<OpenedEngine> {
  const engine = await game.openEngine(choice, choice);
  const needed = engine.optionsForLabels?.(Boolean(engine.identity.teacher ?? choice.scoreUnit)) ?? {};
  if (Object.keys(needed).length === 0) return engine;
  return game.openEngine({ ...choice, options: { ...choice.options, ...needed } }, choice);
}

/** For an engine whose net was not confirmed, or not named. */
export async function unitWithoutNet(engine: OpenedEngine, task: TaskOptions): Promise<Partial<FoundUnit>> {
  const found = await engine.findUnit?.(task);
  if (found)
    return (found.phaseUnits ?? [found.scoreUnit]).some((unit) => Math.abs(unit / 100 - 1) > SAME_UNIT) ? found : {};
  if (!engine.seemsToNormalise) return {};
  throw new IgnError(
    'BAD_SETTING',
    `${engine.identity.engine.name} seems to normalise its scores, and nothing shows by how much; give its net with ` +
      "--net (and --arch), or with --score-unit what it prints for 100 of that net's units",
  );
}

/** A unit that was found, if it differs by phase. */
export const unevenUnit = ({ scoreUnit, phaseUnits }: Partial<FoundUnit>): FoundUnit | undefined =>
  phaseUnits && { scoreUnit: scoreUnit!, phaseUnits };

/** The engine's players, with their scores in one unit through all phases. */
export function evenPlayers(
  { player, evenPlayer }: OpenedEngine,
  { scoreUnit, phaseUnits }: Partial<FoundUnit> = {},
): PlayerFactory {
  if (!phaseUnits) return player;
  if (!evenPlayer || !scoreUnit) throw new IgnError('BAD_SETTING', "this engine's scores have no unit for each phase");
  return async (variant) => evenPlayer(await player(variant), scoreUnit, phaseUnits);
}
