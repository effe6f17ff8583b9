import { convertData } from '../data/convert.js';
import { formats } from '../data/games.js';
import { importData } from '../data/import.js';
import { inspectData, queryData } from '../data/look.js';
import { recordsOptions, writeGameRecords } from '../data/records.js';
import { sampleData } from '../data/sample.js';
import { convertOptions, importOptions, inspectOptions, queryOptions, sampleOptions } from '../options/data.js';
import { command } from './command.js';
import { dataSetText, grouped, inspectionText, tableText } from './data-text.js';

const notes = `Formats: ${Object.keys(formats).join(', ')}`;

export const dataCommands = [
  command({
    name: 'data import',
    summary: 'make a data set from files, and declare where they came from',
    notes,
    examples: ['games.binpack --out games --source "Igel 2.6.0" --depth 8 --eval hce'],
    options: importOptions,
    call: ({ files, out, ...options }) => importData(files, out, options),
    text: dataSetText,
  }),
  command({
    name: 'data convert',
    summary: 'convert between formats; either side may be a data set',
    notes,
    examples: ['games.binpack games.plain', 'games out.bin --to bullet'],
    options: convertOptions,
    call: ({ input, output, ...options }) => convertData(input, output, options),
    text: ({ positions, format }, { output }) => `${output}: ${grouped(positions)} positions as ${format}`,
  }),
  command({
    name: 'data inspect',
    summary: 'show counts, distributions and signs of trouble',
    notes,
    examples: ['games.binpack'],
    options: inspectOptions,
    call: ({ input, ...options }) => inspectData(input, options),
    text: inspectionText,
  }),
  command({
    name: 'data query',
    summary: 'run SQL over the table "positions"',
    notes,
    examples: ['games "SELECT pieces, count(*) FROM positions GROUP BY 1 ORDER BY 1"'],
    options: queryOptions,
    call: ({ input, sql, ...options }) => queryData(input, sql, options),
    text: tableText,
    json: ({ rows }) => rows,
  }),
  command({
    name: 'data games',
    summary: "write a generated data set's games, with every move and score, as lines of JSON",
    examples: ['data/d8 games.jsonl'],
    options: recordsOptions,
    call: writeGameRecords,
    text: ({ games }, { output }) => `${output}: ${grouped(games)} games`,
  }),
  command({
    name: 'data sample',
    summary: 'filter, weigh, mix, shuffle and split data sets into a new one',
    examples: ['games --out quiet --where "NOT tactical" --weight "ply < 20: 0.25"'],
    options: sampleOptions,
    call: ({ folders, out, ...options }) => sampleData(folders, out, options),
    text: (result) => [result, result.validation ?? []].flat().map(dataSetText).join('\n'),
  }),
];
