import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { ACTION_SUBMODULE, init, type InitOptions } from '../init/init.js';
import { example, perform } from './support.js';

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write a commented recipe, a policy and a CI workflow; files that exist are kept')
    .argument('[dir]', 'the folder', '.')
    .addOption(
      new Option('--game <game>', 'chess for an NNUE net, reversi for an eval.dat, zero for a small AlphaZero')
        .choices(['chess', 'reversi', 'zero'])
        .default('chess'),
    )
    .option('--engine-name <name>', 'the engine that the policy allows (default: the built-in one)')
    .option(
      '--action <uses>',
      "where the workflow finds ign-train's action, such as OWNER/REPOSITORY@REF",
      ACTION_SUBMODULE,
    )
    .addHelpText('after', example('init my-engine --engine-name MyEngine', 'init my-edax --game reversi'))
    .action((folder: string, flags: InitOptions, command: Command) =>
      perform(command, async () => {
        const result = await init(folder, flags);
        const lines = [
          ...result.written.map((path) => `wrote ${path}`),
          ...result.kept.map((path) => `kept ${path}, which exists`),
          ...(flags.action === ACTION_SUBMODULE
            ? [`the workflow needs ign-train as a git submodule at ${ACTION_SUBMODULE}`]
            : []),
          `next: ign-train run ${join(folder, 'recipe.yaml')}`,
        ];
        return { result, text: lines.join('\n') };
      }),
    );
}
