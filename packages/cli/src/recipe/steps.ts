// A step works in a folder named by the digest of all that decides its result. So a second run finds finished work,
// a changed recipe redoes only what the change touches, and no result is ever overwritten.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { TaskOptions } from '@ign-train/base';
import { sha256, sha256File } from '@ign-train/base/internal';
import type { TrainingResult } from '@ign-train/core';
import { withSortedKeys } from '@ign-train/core/internal';
import { hasManifest, readArtifact, type Signing } from '@ign-train/provenance';
import { importOnce } from '../data/import.js';
import { refuseStraySettings, playOf } from '../play/games.js';
import { train, type TrainingData, type TrainOptions } from '../train/train.js';
import { namesOf } from './read.js';
import type { DataMix, DataStep, GenerateStep, ImportStep, TrainStep } from './schema.js';

export interface StepContext extends TaskOptions {
  out: string;
  /** That of the architecture. */
  game: string;
  threads?: number;
  signing: Signing;
}

export function stepFolder({ out, signing }: StepContext, name: string, identity: unknown): string {
  const digest = sha256(JSON.stringify([identity, signing.key?.id, signing.hardware], withSortedKeys));
  return join(out, `${name}-${digest.slice(0, 8)}`);
}

/** Stands for a file or a data set by its content and its lineage, not by where it lies. */
export async function identify(path: string | undefined): Promise<string | undefined> {
  const artifact = path === undefined ? undefined : await readArtifact(path);
  return artifact && (hasManifest(artifact) ? artifact.head.id : artifact.sha256);
}

async function inputsOf(step: ImportStep | GenerateStep): Promise<object> {
  const net = await identify(step.net);
  if (!('generate' in step)) return { import: await Promise.all([step.import].flat().map(identify)), net };
  const engine = existsSync(step.generate) ? await sha256File(step.generate).catch(() => step.generate) : step.generate;
  return { generate: engine, net, book: await identify(step.book), timeout: undefined };
}

export async function dataFolder(name: string, step: DataStep, context: StepContext): Promise<string> {
  if (!('generate' in step || 'import' in step)) return step.folder;
  return stepFolder(context, join('data', name), { ...step, ...(await inputsOf(step)) });
}

/** Gives the folder of the data set. */
export async function dataStep(name: string, step: DataStep, context: StepContext): Promise<string> {
  const out = await dataFolder(name, step, context);
  if ('generate' in step) {
    refuseStraySettings(context.game, 'generate', step);
    await playOf(context.game).generate({ ...step, ...context, engine: step.generate, out });
  } else if ('import' in step) {
    await importOnce([step.import].flat(), out, { ...step, ...context, ...context.signing, evaluation: step.eval });
  }
  return out;
}

/** The arguments of `train` for a step, with each data set's name replaced by what `folders` holds for it. */
export function trainArguments(step: TrainStep, folders: Record<string, string>): Omit<TrainOptions, 'out'> {
  const { arch, data, validation, stages, from, generation, checkpointEvery, keepCheckpoints, ...parameters } = step;
  const mixOf = (mix?: DataMix): TrainingData | undefined =>
    mix &&
    namesOf(mix).map((name) => ({
      path: folders[name],
      weight: typeof mix === 'string' || Array.isArray(mix) ? undefined : mix[name],
    }));
  return {
    ...{ arch, from, generation, checkpointEvery, keepCheckpoints, parameters },
    data: mixOf(data),
    validation: namesOf(validation).map((name) => folders[name]),
    stages: stages?.map(({ data, ...parameters }) => ({ data: mixOf(data), parameters })),
  };
}

/** `folders` has each data set's folder by its name. */
export async function trainFolder(
  step: TrainStep,
  folders: Record<string, string>,
  context: StepContext,
): Promise<string> {
  const identities = await Promise.all(
    Object.entries(folders).map(async ([name, folder]) => [name, await identify(folder)]),
  );
  const identity = {
    ...trainArguments(step, Object.fromEntries(identities)),
    from: await identify(step.from),
    checkpointEvery: undefined,
    keepCheckpoints: undefined,
  };
  return stepFolder(context, 'train', identity);
}

export async function trainStep(
  step: TrainStep,
  folders: Record<string, string>,
  context: StepContext,
): Promise<TrainingResult> {
  return train({ ...trainArguments(step, folders), ...context, out: await trainFolder(step, folders, context) });
}
