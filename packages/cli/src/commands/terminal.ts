import { createInterface, type Interface } from 'node:readline';
import { option } from '@ign-train/base/internal';
import { playOptions } from '../options/terminal.js';
import { playAtTerminal } from '../play.js';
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
    summary: 'run the built-in chess engine, which speaks UCI on standard input and output',
    examples: ['--net out/best.nnue'],
    options: { net: option.path('an NNUE net to evaluate with, or a zero net to search a tree with') },
    interactive: true,
    async call({ net, onWarning }, { json }) {
      if (json) onWarning('--json has no effect on an engine, which speaks UCI');
      const { serveUci } = await import('@ign-train/engine');
      await withLines((input) => serveUci({ input, net, write: (line) => process.stdout.write(`${line}\n`) }));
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
