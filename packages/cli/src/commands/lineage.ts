import { formatMermaid, formatTree, lineageOf, readManifest, type Lineage } from '@ign-train/provenance';
import { Option, type Command } from 'commander';
import { example, perform } from './support.js';

const formats = {
  tree: formatTree,
  mermaid: formatMermaid,
  json: (lineage: Lineage) => JSON.stringify(lineage, null, 2),
};

export function addLineage(program: Command): void {
  program
    .command('lineage')
    .description('show what a net, a checkpoint or a data set says it was made from')
    .argument('<path>')
    .addOption(new Option('--format <format>').choices(Object.keys(formats)).default('tree'))
    .addHelpText('after', example('lineage out/net.nnue --format mermaid'))
    .action((path: string, { format }: { format: keyof typeof formats }, command: Command) =>
      perform(command, async () => {
        const lineage = lineageOf(await readManifest(path));
        return { result: lineage, text: formats[format](lineage) };
      }),
    );
}
