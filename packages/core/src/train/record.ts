// What a training folder keeps for people and for reports. It holds times and paths, so none of it is signed, and
// no net's bytes depend on it.
import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { IgnError } from '@ign-train/base';
import { keepOld, readText, validator, writeAtomic } from '@ign-train/base/internal';
import type { Diagnosis } from './diagnosis.js';
import type { Measurement } from './progress.js';
import type { RunSetup } from './run.js';

export interface TrainingSummary {
  version: 1 | 2;
  generation: string;
  arch: string;
  /** How many the run is to see. */
  positions: number;
  /** The positions at which each stage ends. */
  stageEnds?: number[];
  /** The folders of the training data, counted from the training folder. */
  data: string[];
  /** From version 2: the names of the parameters that were typed. */
  given?: string[];
  /** Once the run has ended: the net's file in the folder, and what was measured on making it. */
  net?: string;
  quantisation?: Record<string, unknown>;
  diagnosis?: Diagnosis;
  /** The loss of the first batch. */
  firstLoss?: number;
}

export interface TimedMeasurement extends Measurement {
  /** Since the measurement before. */
  positionsPerSecond?: number;
}

export interface TrainingRecord extends TrainingSummary {
  metrics: TimedMeasurement[];
}

const MAX_BYTES = 16 << 20;
const summaryPath = (folder: string): string => join(folder, 'training.json');
const metricsPath = (folder: string): string => join(folder, 'metrics.jsonl');

const text = { type: 'string' };
const number = { type: 'number' };
const listOf = (items: object): object => ({ type: 'array', items });
const having = (properties: object): object => ({ type: 'object', properties, required: Object.keys(properties) });
const exhibitSchemas = [
  having({ kind: { const: 'table' }, headings: listOf(text), rows: listOf({ type: 'array' }) }),
  having({ kind: { const: 'bars' }, bars: listOf({ type: 'array' }) }),
  having({ kind: { const: 'boards' }, boards: listOf(having({ fen: text })) }),
];
const diagnosisSchema = having({
  topics: listOf(having({ title: text, findings: listOf(text), exhibits: listOf({ anyOf: exhibitSchemas }) })),
  warnings: listOf(text),
});
const summarySchema = {
  type: 'object',
  required: ['version', 'generation', 'arch', 'positions', 'data'],
  properties: {
    version: { enum: [1, 2] },
    generation: text,
    arch: text,
    positions: number,
    net: text,
    data: listOf(text),
    given: listOf(text),
    quantisation: { type: 'object' },
    firstLoss: number,
    stageEnds: listOf(number),
    diagnosis: diagnosisSchema,
  },
};
const measurementSchema = {
  type: 'object',
  required: ['positions', 'learningRate', 'trainingLoss', 'validationLoss'],
  properties: { figures: { type: 'object', additionalProperties: number } },
  additionalProperties: number,
};

/** Parses a JSON value that the toolkit stored. `place` names it in the error. */
export async function parseRecord<T>(json: string, schema: object, place: string): Promise<T> {
  const check = await validator(schema);
  let fault: string | undefined;
  try {
    const value = JSON.parse(json);
    fault = check(value)?.message;
    if (!fault) return value;
  } catch (error) {
    fault = (error as Error).message;
  }
  throw new IgnError('BAD_RECORD', `${place}: ${fault}`);
}

async function readMetrics(folder: string): Promise<TimedMeasurement[]> {
  const path = metricsPath(folder);
  const metrics: TimedMeasurement[] = [];
  for (const [index, line] of (existsSync(path) ? await readText(path, MAX_BYTES) : '').split('\n').entries())
    if (line.trim()) metrics.push(await parseRecord(line, measurementSchema, `${path}:${index + 1}`));
  return metrics;
}

/** Undefined where the folder is not a training run's. */
export async function readTrainingRecord(folder: string): Promise<TrainingRecord | undefined> {
  const path = summaryPath(folder);
  if (!existsSync(path)) return undefined;
  const summary = await parseRecord<TrainingSummary>(await readText(path, MAX_BYTES), summarySchema, path);
  return { ...summary, metrics: await readMetrics(folder) };
}

export class Recorder {
  private since = performance.now();

  private constructor(
    private readonly folder: string,
    readonly summary: TrainingSummary,
    /** By the positions at each measurement. */
    private readonly speeds: Map<number, number | undefined>,
    private seen: number,
  ) {}

  static async start(
    folder: string,
    generation: string,
    setup: RunSetup & { given?: string[] },
    seen: number,
  ): Promise<Recorder> {
    const { arch, positions, stages } = setup.plan;
    let end = 0;
    const stageEnds = stages.map((stage) => (end += stage.positions));
    const data = setup.training.map((set) => relative(folder, set.folder).replaceAll(sep, '/'));
    const earlier = await readTrainingRecord(folder).catch(() => undefined);
    // Files of these names that no run of ours wrote are the user's.
    if (!earlier) for (const path of [summaryPath(folder), metricsPath(folder)]) await keepOld(path, setup);
    const { metrics = [], ...kept } = (seen ? earlier : undefined) ?? {};
    const speeds = new Map(metrics.map((line) => [line.positions, line.positionsPerSecond]));
    const recorder = new Recorder(
      folder,
      { given: setup.given, ...kept, version: 2, generation, arch, positions, stageEnds, data },
      speeds,
      seen,
    );
    await recorder.writeSummary();
    return recorder;
  }

  writeMetrics(history: Measurement[]): Promise<void> {
    const { positions } = history.at(-1)!;
    const now = performance.now();
    if (positions > this.seen)
      this.speeds.set(positions, Math.round((1000 * (positions - this.seen)) / (now - this.since)));
    this.seen = positions;
    this.since = now;
    const lines = history.map(({ positions, learningRate, trainingLoss, validationLoss, figures }) => ({
      positions,
      learningRate,
      trainingLoss,
      validationLoss,
      positionsPerSecond: this.speeds.get(positions),
      figures,
    }));
    return writeAtomic(
      metricsPath(this.folder),
      lines.map((line) => `${JSON.stringify(line)}\n`),
    );
  }

  writeSummary(news: Partial<TrainingSummary> = {}): Promise<void> {
    return writeAtomic(summaryPath(this.folder), `${JSON.stringify(Object.assign(this.summary, news), null, 1)}\n`);
  }
}
