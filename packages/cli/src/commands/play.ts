import { createInterface } from 'node:readline';
import { Option, type Command } from 'commander';
import { playAtTerminal, type PlayOptions } from '../terminal/play.js';
import { example, positiveCount } from './support.js';

export function addPlay(program: Command): void {
  program
    .command('play')
    .description('play a game against a net in the terminal; chess moves are in SAN or UCI')
    .option('--net <file>', 'an NNUE net, a zero net or an eval.dat (default: the handcrafted evaluation)')
    .addOption(new Option('--game <game>', "default: the net's, or chess").choices(['chess', 'reversi']))
    .addOption(new Option('--side <side>', 'yours (default: the side to move)').choices(['white', 'black']))
    .option('--position <text>', 'start from this FEN or OBF position')
    .option('--move-time <ms>', 'for each move of the engine (default: 1000, without another limit)', positiveCount)
    .option('--depth <n>', 'search to this depth', positiveCount)
    .option('--nodes <n>', 'search this many nodes, or simulations with a zero net', positiveCount)
    .addHelpText('after', example('play --net out/best.onnx --side black --nodes 800'))
    .action(async (flags: Omit<PlayOptions, 'input' | 'write'>, command: Command) => {
      const { json } = command.optsWithGlobals();
      const lines = createInterface({ input: process.stdin, crlfDelay: Infinity });
      const write = (text: string): void => void (json ? process.stderr : process.stdout).write(text);
      try {
        const game = await playAtTerminal({ ...flags, input: lines[Symbol.asyncIterator](), write });
        const text = `${game.moves.join(' ')}\nGame over: ${game.ending ?? 'you left'}`.trim();
        process.stdout.write(`${json ? JSON.stringify(game, null, 2) : text}\n`);
      } finally {
        process.stdin.destroy();
      }
    });
}
