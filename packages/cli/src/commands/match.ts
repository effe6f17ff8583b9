import type { GameSettings } from '@ign-train/chess';
import { gameSchemas, limitSchemas, matchDefaults } from '@ign-train/chess/internal';
import type { MatchSummary, SprtOptions } from '@ign-train/core';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { describeStanding, ladder, type LadderOptions } from '../play/ladder.js';
import { match, type MatchLimit, type MatchOptions } from '../play/match.js';
import { reversi } from '../play/games.js';
import { engineChoice, engineOption, listCounts, withEngine, withSettings, type EngineFlags } from './engine-flags.js';
import { playsReversi, withGame } from './game-flags.js';
import { count, decimal, example, fields, perform, positiveCount, type Outcome } from './support.js';

interface MatchFlags
  extends EngineFlags, MatchLimit, Partial<GameSettings>, Pick<MatchOptions, 'games' | 'book' | 'pgn' | 'sprt'> {
  opponent?: string;
  opponentNet?: string;
  opponentOption?: Record<string, string>;
  opponentDepth?: number;
  opponentNodes?: number;
  opponentMoveTime?: number;
  opponentTc?: string;
  sprtModel?: SprtOptions['model'];
}

function sprtBounds(text: string): SprtOptions {
  const [elo0, elo1, alpha, beta = alpha, ...rest] = text.split(',').map(decimal);
  if (elo1 === undefined || rest.length > 0) throw new InvalidArgumentError('Expected two Elo bounds, such as 0,5.');
  return { elo0, elo1, alpha, beta };
}

/** The lines that describe a match in any game. */
export function summaryFields({
  games,
  wins,
  draws,
  losses,
  score,
  elo,
  low,
  high,
  pentanomial,
  sprt,
}: MatchSummary): Record<string, string | undefined> {
  const signed = (value: number): string => `${value > 0 ? '+' : ''}${value.toFixed(1)}`;
  const verdict = sprt?.accepted ? `${sprt.accepted} accepted` : 'undecided';
  return {
    games: `${games}: ${wins} won, ${draws} drawn, ${losses} lost (${(100 * score).toFixed(1)}%)`,
    pairs: `[${pentanomial.join(', ')}]`,
    Elo: `${signed(elo)} (95% interval ${signed(low)} to ${signed(high)})`,
    SPRT:
      sprt &&
      `${verdict}: LLR ${sprt.llr.toFixed(2)} (${sprt.lower.toFixed(2)}, ${sprt.upper.toFixed(2)}) ` +
        `for ${sprt.model} Elo [${sprt.elo0}, ${sprt.elo1}]`,
  };
}

function matchOptions(flags: MatchFlags): MatchOptions {
  const { opponentDepth: depth, opponentNodes: nodes, opponentMoveTime: moveTime, opponentTc: tc } = flags;
  const options = { ...(flags.opponent === undefined && flags.option), ...flags.opponentOption };
  const opponent = { engine: flags.opponent ?? flags.engine, net: flags.opponentNet, options, timeout: flags.timeout };
  const sprt = flags.sprt && { ...flags.sprt, model: flags.sprtModel };
  return { ...flags, sprt, first: engineChoice(flags), second: { ...opponent, depth, nodes, moveTime, tc } };
}

function outcomeOf(result: MatchSummary & Record<'first' | 'second', { name: string }>, more: object): Outcome {
  const text = `${result.first.name} against ${result.second.name}\n${fields({ ...summaryFields(result), ...more })}`;
  return { result, text, negative: result.sprt && result.sprt.accepted !== 'H1' };
}

export function addMatch(program: Command): void {
  const command = withEngine(program.command('match').description('play two engines or two nets, and estimate the Elo'))
    .option('--opponent <path>', 'the other engine (default: the same one, with the same options)')
    .option('--opponent-net <file>', 'its net')
    .option('--opponent-option <name=value>', 'a UCI option for it; may be repeated', engineOption);
  withSettings(command, limitSchemas)
    .option('--move-time <ms>', 'search each move for this long', positiveCount)
    .option('--tc <seconds+increment>', 'play on a clock, such as 10+0.1')
    .option('--opponent-depth <n>', 'another limit for the opponent', positiveCount)
    .option('--opponent-nodes <n>', 'the same, in nodes', positiveCount)
    .option('--opponent-move-time <ms>', 'the same, in time for a move', positiveCount)
    .option('--opponent-tc <seconds+increment>', 'the same, as a clock')
    .option('--games <count>', 'an even number (default: 100, or at most 100k with --sprt)', positiveCount)
    .option(
      '--sprt <elo0,elo1[,alpha,beta]>',
      'stop when a sequential test decides; exit 1 unless for elo1',
      sprtBounds,
    )
    .addOption(
      new Option('--sprt-model <unit>', 'the Elo of those bounds (default: logistic)').choices([
        'logistic',
        'normalized',
      ]),
    )
    .option('--pgn <file>', 'add the games to this file')
    .option('--book <file>', 'openings, as EPD or PGN');
  withGame(withSettings(command, gameSchemas, matchDefaults))
    .addHelpText(
      'after',
      example('match --engine ./igel --net new.nnue --opponent-net old.nnue --nodes 5000 --sprt 0,10'),
    )
    .action((flags: MatchFlags) =>
      perform(command, async (task) => {
        const options = { ...matchOptions(flags), ...task };
        if (await playsReversi(command)) {
          const result = await reversi.match(options);
          return outcomeOf(result, { discs: `${result.discs.toFixed(2)} a game` });
        }
        const result = await match(options);
        return outcomeOf(result, { endings: listCounts(result.ends) });
      }),
    );
}

export function addLadder(program: Command): void {
  const command = withEngine(program.command('ladder').description("climb Stockfish's skill levels"))
    .option('--out <dir>', 'where to keep the progress, the games and the badge', 'ladder')
    .option('--stockfish <path>', 'the Stockfish to play (default: stockfish)')
    .option('--games <count>', 'games at each level, of which 60% must be won (default: 10)', positiveCount)
    .option('--move-time <ms>', 'time for a move, for both sides (default: 100)', positiveCount)
    .option('--max-level <level>', 'stop after passing this level (default: 20)', count)
    .option('--seed <n>', 'decides the openings (default: 1)', count)
    .option('--restart', 'forget the saved progress')
    .addHelpText('after', example('ladder --engine ./igel --net ign-0.nnue --out ladder/ign-0'))
    .action((flags: EngineFlags & LadderOptions) =>
      perform(command, async (task) => {
        const result = await ladder({ ...flags, ...engineChoice(flags), ...task });
        const rungs = result.rungs.map(({ level, wins, draws, losses }) => [
          `level ${level}`,
          `${wins} won, ${draws} drawn, ${losses} lost`,
        ]);
        const badge = `![Stockfish ladder](${encodeURI(result.badge.replaceAll('\\', '/')).replace(/[()]/g, '\\$&')})`;
        return { result, text: fields({ ...Object.fromEntries(rungs), reached: describeStanding(result), badge }) };
      }),
    );
}
