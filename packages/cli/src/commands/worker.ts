import type { Command } from 'commander';
import { work, type WorkOptions } from '../queue/worker.js';
import { engineChoice, withEngine, type EngineFlags } from './engine-flags.js';
import { signingFrom, withSigning, type SigningFlags } from './signing.js';
import { example, fields, perform } from './support.js';

export function addWorker(program: Command): void {
  const command = program
    .command('worker')
    .description('play chess games for "generate --queue" on another machine')
    .requiredOption('--queue <url>', 'the Redis that the coordinator uses');
  withSigning(withEngine(command))
    .option('--book <file>', "a copy of the run's opening book")
    .option('--once', 'exit when the run has all its games, instead of waiting for the next')
    .addHelpText('after', example('worker --queue redis://10.0.0.5 --engine ./igel --key w1.key --hardware rented'))
    .action((flags: EngineFlags & SigningFlags & WorkOptions) =>
      perform(command, async (task) => {
        const result = await work({ ...flags, ...engineChoice(flags), ...task, signing: await signingFrom(flags) });
        return { result, text: fields({ ...result }) };
      }),
    );
}
