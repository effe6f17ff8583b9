// Which game `generate` and `match` play.
import { basename } from 'node:path';
import { isEvalFile } from '@ign-train/reversi/internal';
import { Option, type Command } from 'commander';
import { refuseStraySettings } from '../play/games.js';
import { count } from './support.js';

export function withGame(command: Command): Command {
  const game = new Option('--game <name>', 'default: reversi with an eval.dat or an Edax, or else chess');
  return command
    .addOption(game.choices(['chess', 'reversi']))
    .option(
      '--solve <empties>',
      'Reversi: play exactly from this many empty squares (default: twice the depth)',
      count,
    );
}

async function guessGame({ engine, net, opponentNet }: Record<string, string | undefined>): Promise<string> {
  for (const path of [net, opponentNet]) if (path !== undefined && (await isEvalFile(path))) return 'reversi';
  return /edax/i.test(basename(engine!)) ? 'reversi' : 'chess';
}

/** Finds the game from the flags, and refuses a flag that the game would pass over. */
export async function playsReversi(command: Command): Promise<boolean> {
  const game: string = command.opts().game ?? (await guessGame(command.opts()));
  const typed = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
  const flags = Object.fromEntries(typed.map((option) => [option.attributeName(), option.long!]));
  refuseStraySettings(game, command.name() as 'generate' | 'match', flags, (name) => flags[name]);
  return game === 'reversi';
}
