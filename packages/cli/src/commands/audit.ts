import type { Command } from 'commander';
import { audit, type AuditOptions, type AuditResult } from '../play/audit.js';
import { engineChoice, withEngine, type EngineFlags } from './engine-flags.js';
import { count, example, perform, positiveCount } from './support.js';

const SHOWN_DIFFERENCES = 10;

function report({ games, positions, seed, differences, confidence, notes }: AuditResult): string {
  const sample = `${games} replayed games (${positions} positions, seed ${seed})`;
  const lines = differences.slice(0, SHOWN_DIFFERENCES).map(({ message }) => `  ${message}`);
  if (differences.length > SHOWN_DIFFERENCES) lines.push(`  and ${differences.length - SHOWN_DIFFERENCES} more`);
  if (!confidence) {
    lines.unshift(games > 0 ? `failed: ${differences.length} of ${sample} differ` : 'failed before any replay');
  } else {
    const { level, maxFalseShare } = confidence;
    const bound = `With ${100 * level}% confidence, under ${(100 * maxFalseShare).toPrecision(3)}% of all positions are false.`;
    lines.push(
      `passed: all ${sample} match`,
      maxFalseShare > 0 ? bound : 'That is every position, so the confidence is 100%.',
    );
  }
  return [...lines, ...notes.map((note) => `note: ${note}`)].join('\n');
}

export function addAudit(program: Command): void {
  const command = program
    .command('audit')
    .description("replay a sample of a data set's games, and compare moves, scores and positions")
    .argument('<dir>', 'a generated or rescored data set');
  withEngine(command)
    .option('--games <count>', 'how many to replay (default: 60)', positiveCount)
    .option('--seed <n>', 'picks the games (default: a new one each time)', count)
    .option('--book <file>', "the data set's opening book, to check the openings too")
    .addHelpText('after', example('audit data/d8 --engine ./igel --games 300'))
    .action((data: string, flags: EngineFlags & AuditOptions) =>
      perform(command, async (task) => {
        const result = await audit({ ...flags, ...engineChoice(flags), ...task, data });
        return { result, text: report(result), negative: !result.passed };
      }),
    );
}
