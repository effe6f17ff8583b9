import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { example } from './support.js';

export function addEngine(program: Command): void {
  program
    .command('engine')
    .description('run the built-in chess engine, which speaks UCI on standard input and output')
    .option('--net <file>', 'an NNUE net to evaluate with, or a zero net to search a tree with')
    .addHelpText('after', example('engine --net out/best.nnue'))
    .action(async ({ net }: { net?: string }) => {
      const { serveUci } = await import('@ign-train/engine');
      const input = createInterface({ input: process.stdin, crlfDelay: Infinity });
      try {
        await serveUci({ input, net, write: (line) => process.stdout.write(`${line}\n`) });
      } finally {
        // A GUI keeps its end of the pipe open after `quit`.
        process.stdin.destroy();
      }
    });
}
