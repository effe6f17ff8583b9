import type { Stratum } from '@ign-train/core';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { OTHER_OUTPUTS, convertData, sideOfFormat } from '../data/convert.js';
import { formats } from '../data/games.js';
import { importData } from '../data/import.js';
import { inspectData, queryData } from '../data/look.js';
import { sampleData } from '../data/sample.js';
import { dataSetText, grouped, inspectionText, tableText } from './data-text.js';
import { signingFrom, withSigning } from './signing.js';
import { count, decimal, example, group, perform, positiveCount } from './support.js';

const lowerCase = (text: string): string => text.toLowerCase();

function scoreUnit(text: string): number {
  if (decimal(text) <= 0) throw new InvalidArgumentError('Expected a number above 0.');
  return decimal(text);
}

/** Adds the options that say how files are read. */
function withReading(command: Command, formatHelp = "the files' format, if content and extension do not say"): Command {
  return command
    .option('--format <name>', `${formatHelp}: ${Object.keys(formats).join(', ')}`, lowerCase)
    .option('--skip-bad', 'skip and count bad records, instead of stopping')
    .option('--white-results', "results are from White's side, as Igel 3.3.0 and 3.4.0 write them")
    .option('--score-unit <n>', 'score units in a pawn (default: 100)', scoreUnit);
}

function stratum(text: string, earlier: Stratum[] = []): Stratum[] {
  const [, where, weight] = /^(.*\S)\s*:([^:]+)$/s.exec(text) ?? [];
  if (!where) throw new InvalidArgumentError('Expected a condition, a colon and a weight, such as "ply < 20: 0.25".');
  return [...earlier, { where, weight: decimal(weight) }];
}

function addImport(data: Command): void {
  const command = data
    .command('import')
    .description('make a data set from files, and declare where they came from')
    .argument('<files...>', 'data files, or data sets to join')
    .requiredOption('--out <folder>', 'the new data set')
    .option('--source <engine>', 'the engine that made the data, with its version')
    .option('--origin <text>', 'where the data came from, if no engine made it')
    .option('--depth <n>', 'the search depth', count)
    .option('--nodes <n>', 'the node limit', count)
    .addOption(
      new Option('--eval <kind>', "the engine's evaluation").choices(['hce', 'nnue', 'fm', 'zero', 'solver', 'none']),
    )
    .option('--net <file>', 'the net that the engine evaluated with')
    .option('--solve <empties>', 'Reversi: relabel with exact values, solving from this many empty squares', count)
    .option('--in-place', 'index and hash .binpack or viriformat files where they lie');
  withSigning(withReading(command))
    .addHelpText('after', example('data import games.binpack --out games --source "Igel 2.6.0" --depth 8 --eval hce'))
    .action((files, flags) =>
      perform(command, async (task) => {
        const result = await importData(files, flags.out, {
          ...flags,
          evaluation: flags.eval,
          ...(await signingFrom(flags)),
          ...task,
        });
        return { result, text: dataSetText(result) };
      }),
    );
}

function addConvert(data: Command): void {
  const command = data
    .command('convert')
    .description('convert between formats; either side may be a data set')
    .argument('<in>')
    .argument('<out>', 'a file, or a name without an extension for a data set')
    .option('--from <format>', "the input's format", lowerCase)
    .option('--to <format>', `the output's format, or ${OTHER_OUTPUTS.join(' or ')}`, lowerCase);
  withSigning(withReading(command, 'the format of whichever side its name leaves open'))
    .addHelpText('after', example('data convert games.binpack games.plain', 'data convert games out.bin --to bullet'))
    .action((input, output, { format, ...flags }) =>
      perform(command, async (task) => {
        if (format) flags[flags.to ? 'from' : flags.from ? 'to' : sideOfFormat(input, output, format)] ??= format;
        const result = await convertData(input, output, { ...flags, ...(await signingFrom(flags)), ...task });
        return { result, text: `${output}: ${grouped(result.positions)} positions as ${result.format}` };
      }),
    );
}

function addInspect(data: Command): void {
  const command = data
    .command('inspect')
    .description('show counts, distributions and signs of trouble')
    .argument('<path>', 'a data set or a file');
  withReading(command)
    .addHelpText('after', example('data inspect games.binpack'))
    .action((path, flags) =>
      perform(command, async (task) => {
        const result = await inspectData(path, { ...flags, ...task });
        return { result, text: inspectionText(result) };
      }),
    );
}

function addQuery(data: Command): void {
  const command = data
    .command('query')
    .description('run SQL over the table "positions"')
    .argument('<path>', 'a data set or a file')
    .argument('<sql>', 'one SELECT statement; "DESCRIBE positions" lists the columns');
  withReading(command)
    .addHelpText('after', example('data query games "SELECT pieces, count(*) FROM positions GROUP BY 1 ORDER BY 1"'))
    .action((path, sql, flags) =>
      perform(command, async (task) => {
        const table = await queryData(path, sql, { ...flags, ...task });
        return { result: table.rows, text: command.optsWithGlobals().json ? '' : tableText(table) };
      }),
    );
}

function addSample(data: Command): void {
  const command = data
    .command('sample')
    .description('filter, weigh, mix, shuffle and split data sets into a new one')
    .argument('<folders...>', 'the data sets to draw from')
    .requiredOption('--out <folder>', 'the new data set')
    .option('--where <sql>', 'a condition that a position must meet')
    .option('--weight <sql:weight>', 'a stratum and its weight, against 1 for the rest; may be repeated', stratum)
    .option('--mix <shares>', "each data set's share, such as 3,1", (text) => text.split(/[,:]/).map(decimal))
    .option('--positions <n>', 'how many to take (default: as many as the weights allow)', positiveCount)
    .option('--dedupe', 'keep only the first of each position')
    .option('--shuffle', 'write the positions in random order')
    .option('--validation-out <folder>', 'a second data set, which gets whole games')
    .option('--validation-share <share>', 'the share of games that go there (default: 0.05)', decimal)
    .option('--seed <n>', 'decides every random choice', count, 0);
  withSigning(command)
    .addHelpText('after', example('data sample games --out quiet --where "NOT tactical" --weight "ply < 20: 0.25"'))
    .action((folders, flags) =>
      perform(command, async (task) => {
        const result = await sampleData(folders, flags.out, {
          ...flags,
          strata: flags.weight,
          ...(await signingFrom(flags)),
          ...task,
        });
        return {
          result,
          text: [result, ...(result.validation ? [result.validation] : [])].map(dataSetText).join('\n'),
        };
      }),
    );
}

export function addData(program: Command): void {
  for (const add of [addImport, addConvert, addInspect, addQuery, addSample]) add(group(program, 'data'));
}
