import { createInterface, type Interface } from 'node:readline';
import { engineCommandOptions, playOptions } from '../options/terminal.js';
import { playAtTerminal, serveEngine } from '../play.js';
import { command } from './command.js';

/** Gives `work` the lines of standard input, which end when nobody reads the answers any more. */
async function withLines<Result>(work: (lines: AsyncIterableIterator<string>) => Promise<Result>): Promise<Result> {
  const reader: Interface = createInterface({ input: process.stdin, crlfDelay: Infinity });
  process.stdout.once('error', () => reader.close());
  // A GUI keeps its end of the pipe open after `quit`.
  return work(reader[Symbol.asyncIterator]()).finally(() => process.stdin.destroy());
}

export const terminalCommands = [
  command({
    name: 'engine',
    summary: 'run the built-in engine on standard input and output: UCI for chess, and GTP or NBoard for Reversi',
    examples: ['--net out/best.nnue', '--net eval.dat --depth 6'],
    options: engineCommandOptions,
    interactive: true,
    async call(options, { json }) {
      if (json) options.onWarning('--json has no effect on an engine, which speaks its protocol');
      const write = (line: string): boolean => process.stdout.write(`${line}\n`);
      await withLines((input) => serveEngine({ ...options, input, write }));
    },
  }),
  command({
    name: 'play',
    summary: 'play a game against a net in the terminal; chess moves are in SAN or UCI',
    examples: ['--net out/best.onnx --side black --nodes 800'],
    options: playOptions,
    interactive: true,
    call: (options, { json }) =>
      withLines((input) =>
        playAtTerminal({ ...options, input, write: (text) => (json ? process.stderr : process.stdout).write(text) }),
      ),
    text: ({ moves, ending }) => `${moves.join(' ')}\nGame over: ${ending ?? 'you left'}`.trim(),
  }),
];
