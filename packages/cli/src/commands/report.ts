import type { Command } from 'commander';
import { report } from '../report/report.js';
import { example, perform } from './support.js';

export function addReport(program: Command): void {
  program
    .command('report')
    .description('write one self-contained HTML page about a run, or one that compares several')
    .argument('<dir...>', 'output folders of run or train')
    .option('--out <file>', 'default: report.html in the folder, or comparison.html in the first of several')
    .addHelpText('after', example('report out/igel', 'report out/small out/large --out sizes.html'))
    .action((folders: string[], { out }: { out?: string }, command: Command) =>
      perform(command, async (task) => {
        const result = await report(folders, { out, ...task });
        return { result, text: `wrote ${result.report}` };
      }),
    );
}
