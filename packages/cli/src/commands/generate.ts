import { IgnError } from '@ign-train/base';
import { generateDefaults, generateSchemas, limitSchemas } from '@ign-train/chess/internal';
import type { Command } from 'commander';
import { generate, rescore, type GenerateOptions, type RescoreOptions } from '../play/generate.js';
import { reversi } from '../play/games.js';
import { engineChoice, listCounts, withEngine, withSettings, type EngineFlags } from './engine-flags.js';
import { playsReversi, withGame } from './game-flags.js';
import { signingFrom, withSigning, type SigningFlags } from './signing.js';
import { count, example, fields, group, perform, positiveCount } from './support.js';

function withLabelling(command: Command): Command {
  return withSigning(withEngine(command))
    .requiredOption('--out <dir>', 'the new data set; run the same command again to resume')
    .option('--allow-clamped', "go on although the engine's scores stop at a ceiling");
}

async function resumable<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (error !== signal.reason) throw error;
    throw new IgnError('ABORTED', 'interrupted; run the same command to resume', { kind: 'failure' });
  }
}

export function addGenerate(program: Command): void {
  const command = withLabelling(
    program.command('generate').description("make training data from an engine's self-play"),
  )
    .requiredOption('--positions <count>', 'how many to keep, after the filters', positiveCount)
    .option('--book <file>', 'openings, as EPD or PGN')
    .option('--queue <url>', 'chess: have workers play the games, through this Redis')
    .option('--trust <keys...>', 'with --queue: the public keys of the workers to accept');
  withGame(withSettings(command, generateSchemas, generateDefaults))
    .option(
      '--lookahead <percent>',
      "Reversi: the share of a label that comes from the next position's (default: 70)",
      count,
    )
    .addHelpText('after', example('generate --engine ./igel --depth 8 --positions 10m --out data/d8'))
    .action((flags: EngineFlags & SigningFlags & GenerateOptions) =>
      perform(command, async (task) => {
        const options = { ...flags, ...engineChoice(flags), ...task, signing: await signingFrom(flags) };
        if (await playsReversi(command)) {
          const result = await resumable(task.signal, reversi.generate(options));
          const { engine, positions, games, manifest } = result;
          return { result, text: fields({ engine, positions, games, manifest }) };
        }
        const result = await resumable(task.signal, generate(options));
        const { engine, deterministic, positions, games, skipped, lopsidedOpenings, failedGames, manifest } = result;
        const dropped = listCounts({ 'lopsided openings': lopsidedOpenings, 'failed games': failedGames });
        return {
          result,
          text: fields({ engine, deterministic, positions, games, skipped: listCounts(skipped), dropped, manifest }),
        };
      }),
    );
}

export function addRescore(program: Command): void {
  const command = group(program, 'data')
    .command('rescore')
    .description("label a data set's positions again with an engine")
    .argument('<dir>', 'the data set');
  withSettings(withLabelling(command), limitSchemas)
    .addHelpText('after', example('data rescore data/d5 --engine ./igel --depth 12 --out data/d12'))
    .action((data: string, flags: EngineFlags & SigningFlags & RescoreOptions) =>
      perform(command, async (task) => {
        const options = { ...flags, ...engineChoice(flags), ...task, data, signing: await signingFrom(flags) };
        const result = await resumable(task.signal, rescore(options));
        const { engine, deterministic, positions, missing, bound, mate, manifest } = result;
        const unscored = listCounts({ missing, bound });
        return { result, text: fields({ engine, deterministic, positions, mates: mate, unscored, manifest }) };
      }),
    );
}
