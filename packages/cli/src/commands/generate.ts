import type { AuditResult, GenerateResult } from '@ign-train/play';
import { attestDataOptions, auditOptions, rescoreOptions } from '@ign-train/play/internal';
import { generateOptions, workOptions } from '../options/play.js';
import { attestData, audit, generate, rescore, work } from '../play.js';
import { command } from './command.js';
import { fields, listCounts } from './text.js';

const SHOWN_DIFFERENCES = 10;

function auditText({ games, positions, seed, differences, confidence, notes }: AuditResult): string {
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

type EngineFacts = Pick<GenerateResult, 'engine' | 'deterministic' | 'grades' | 'scoreUnit'>;

function engineFields({
  engine,
  deterministic,
  grades: { net, limit, scoreUnit: grade },
  scoreUnit,
}: EngineFacts): object {
  return { engine, net, limit, 'score unit': `${scoreUnit} (${grade})`, deterministic };
}

export const generateCommands = [
  command({
    name: 'generate',
    summary: "make training data from an engine's self-play",
    examples: ['--engine ./igel --depth 8 --positions 10m --out data/d8'],
    options: generateOptions,
    resumes: true,
    call: generate,
    text({ positions, games, skipped, lopsidedOpenings, failedGames, seed, manifest, ...result }) {
      const dropped = listCounts({ 'lopsided openings': lopsidedOpenings, 'failed games': failedGames });
      return fields({
        ...engineFields(result),
        seed,
        positions,
        games,
        skipped: listCounts(skipped),
        dropped,
        manifest,
      });
    },
  }),
  command({
    name: 'worker',
    summary: 'work for "generate --queue" or "data rescore --queue" on another machine',
    examples: ['--queue redis://10.0.0.5 --engine ./igel --key w1.key --hardware rented'],
    options: workOptions,
    call: work,
    text: fields,
  }),
  command({
    name: 'data rescore',
    summary: "label a data set's positions again with an engine",
    examples: [
      'data/d5 --engine ./igel --depth 12 --out data/d12',
      'data/d5 --engine ./igel --static --neighbours 8 --out data/near',
    ],
    options: rescoreOptions,
    resumes: true,
    call: rescore,
    text({ positions, missing, bound, mate, keptExact, manifest, ...result }) {
      const labels = { mates: mate, 'kept exact': keptExact, unscored: listCounts({ missing, bound }) };
      return fields({ ...engineFields(result), positions, ...labels, manifest });
    },
  }),
  command({
    name: 'data attest',
    summary: "run an engine's own generator, and make a signed data set of what it writes",
    examples: ['--engine ./igel --book 8moves_v3.pgn --send "gen 8 4 1" --depth 8 --positions 10m --out data/d8'],
    options: attestDataOptions,
    call: attestData,
    text: ({ engine, grades: { engine: grade, net, limit }, positions, skipped, manifest }) =>
      fields({ engine: `${engine} (${grade})`, net, limit, positions, skipped: skipped || undefined, manifest }),
  }),
  command({
    name: 'audit',
    summary: "replay a sample of a data set's games, and compare moves, scores and positions",
    examples: ['data/d8 --engine ./igel --games 300'],
    options: auditOptions,
    call: audit,
    text: auditText,
    fails: ({ passed }) => !passed,
  }),
];
