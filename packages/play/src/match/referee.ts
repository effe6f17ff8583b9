// One opening, and one game from it.
import { IgnError } from '@ign-train/base';
import type { Game } from '../game.js';
import type { Player } from '../player.js';
import { Playout, requireAttemptsLeft, worthOf } from '../playout.js';
import { lossOf, type GameSettings, type Opening } from '../rules.js';
import { GameClock } from './clock.js';
import { FORFEIT_ENDS, type Entrant, type Fault } from './contestant.js';

const JUDGED_OPENINGS = 40;
const JUDGING_DEPTH = 4;
const JUDGING_TRIES = 3;

/** The first opening that `sizeOf` finds level enough, or else the most level that it was shown. */
async function levelOpening(
  game: Game,
  draw: (attempt: number) => Opening,
  sizeOf: (opening: Opening) => Promise<number>,
  settings: GameSettings,
): Promise<Opening> {
  const { maxOpeningScore = 0 } = settings;
  let best: { opening: Opening; size: number } | undefined;
  for (let attempt = 0; !best || (best.size > maxOpeningScore && attempt < JUDGED_OPENINGS); attempt++) {
    requireAttemptsLeft(attempt, settings);
    const opening = draw(attempt);
    if (new Playout(game, opening, settings).outcome) continue;
    const size = await sizeOf(opening);
    if (!best || size < best.size) best = { opening, size };
  }
  return best.opening;
}

/** `newDraw` starts the pair's series of openings. `onFault` hears of a judge that broke, and was restarted. */
export async function chooseOpening(
  game: Game,
  newDraw: () => (attempt: number) => Opening,
  judge: Entrant | undefined,
  settings: GameSettings,
  onFault: (fault: Fault) => void,
): Promise<Opening> {
  if (!judge || !settings.maxOpeningScore) return levelOpening(game, newDraw(), async () => 0, settings);
  const { timeControl, ...own } = judge.contestant.limit;
  const limit = game.judgingLimit ?? (timeControl ? { ...own, depth: JUDGING_DEPTH } : own);
  let chosen: Opening | undefined;
  async function chooseWith(player: Player): Promise<void> {
    async function sizeOf(opening: Opening): Promise<number> {
      const { score } = await player.search({ ...opening, limit });
      return score ? Math.abs(worthOf(score)) : 0;
    }
    await player.newGame();
    chosen = await levelOpening(game, newDraw(), sizeOf, settings);
  }
  for (let tries = 1; ; tries++) {
    const fault = await judge.attempt(chooseWith);
    if (!fault) return chosen!;
    if (tries === JUDGING_TRIES) throw new IgnError(fault.code, fault.message, { kind: 'failure' });
    onFault(fault);
  }
}

/** `entrants` are side 0's, then side 1's. One that breaks loses the game. */
export async function playGame(
  game: Game,
  opening: Opening,
  entrants: Entrant[],
  settings: GameSettings,
  timeMarginMs: number,
): Promise<{ playout: Playout; fault?: Fault }> {
  const playout = new Playout(game, opening, settings);
  const limits = entrants.map(({ contestant }) => contestant.limit);
  const clock = new GameClock(
    limits.map(({ timeControl }) => timeControl),
    game.sides.indexOf('white'),
  );
  async function move(player: Player, side: number): Promise<void> {
    const { timeControl, ...limit } = limits[side];
    if (!timeControl) return playout.playTurn(player, limit);
    await playout.playTurn(player, { ...limit, ...clock.limitFor(side) }, clock.leftMs(side) + timeMarginMs);
    clock.charge(side, playout.turns.at(-1)?.milliseconds ?? 0);
  }

  const faults = await Promise.all(entrants.map((entrant) => entrant.attempt((player) => player.newGame())));
  let side = faults.findIndex(Boolean);
  let fault = faults.find(Boolean);
  while (!fault && !playout.outcome) {
    side = playout.position.side;
    fault = await entrants[side].attempt((player) => move(player, side));
  }
  if (fault) playout.outcome = lossOf(side, FORFEIT_ENDS[fault.code]!);
  return { playout, fault };
}
