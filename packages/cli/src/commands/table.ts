import { declareHistory, generationTable, updateReadme } from '@ign-train/provenance';
import type { Command } from 'commander';
import { signingFrom, withSigning, type SigningFlags } from './signing.js';
import { example, perform } from './support.js';

export function addTable(program: Command): void {
  program
    .command('table')
    .description("write the generation table and each generation's training parameters as Markdown")
    .argument('<net...>', 'the best net of each generation, patterns, and history files')
    .option('--readme <file>', 'put the table between the markers of this file instead of printing it')
    .option('--check', 'change nothing, and exit 1 when the README (README.md unless given) is stale')
    .addHelpText('after', example('table history.yaml "nets/*.nnue" --readme README.md'))
    .action((nets: string[], flags: { readme?: string; check?: boolean }, command: Command) =>
      perform(command, async () => {
        const table = await generationTable(nets);
        const readme = flags.readme ?? (flags.check ? 'README.md' : undefined);
        if (readme === undefined) return { result: table, text: table.markdown };
        const { stale } = await updateReadme(readme, table.markdown, { dryRun: flags.check });
        const change = flags.check ? `is stale; run this with --readme ${readme} and without --check` : 'was updated';
        return {
          result: { ...table, readme, stale },
          text: `${readme} ${stale ? change : 'is up to date'}`,
          negative: stale && flags.check,
        };
      }),
    );
}

export function addDeclare(program: Command): void {
  withSigning(program.command('declare'))
    .description('sign a history file: generations that were trained before ign-train')
    .argument('<history>', 'a YAML or JSON file')
    .addHelpText('after', example('declare history.yaml --key author.key --hardware own'))
    .action((path: string, flags: SigningFlags, command: Command) =>
      perform(command, async ({ onWarning }) => {
        const signing = await signingFrom(flags);
        const { history, nets } = await declareHistory(path, signing);
        if (!signing.key) onWarning('no --key was given, so the declaration is unsigned');
        return {
          result: { manifest: history.path, nets: nets.map(({ name, path }) => ({ name, manifest: path })) },
          text: [...nets, history].map(({ name, path }) => `declared ${name} in ${path}`).join('\n'),
        };
      }),
    );
}
