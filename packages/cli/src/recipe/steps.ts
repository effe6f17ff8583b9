// A step works in a folder named by the digest of all that decides its result. So a second run finds finished work,
// a changed recipe redoes only what the change touches, and no result is ever overwritten.
import { join } from 'node:path';
import {
  type TaskOptions,
  fromKeys,
  leavesOf,
  sha256,
  sha256File,
  type Options,
  type OptionsOf,
} from '@ign-train/base/internal';
import { type TrainingResult, withSortedKeys } from '@ign-train/core/internal';
import { rescoreOptions } from '@ign-train/play/internal';
import { readArtifact, type Signing } from '@ign-train/provenance';
import { hasManifest } from '@ign-train/provenance/internal';
import { importOnce } from '../data/import.js';
import { importOptions } from '../options/data.js';
import { generateOptions } from '../options/play.js';
import { stageOptions, trainOptions } from '../options/train.js';
import { generate, rescore } from '../play.js';
import { archName } from '../train/families.js';
import { trainNet, type TrainOptions } from '../train/train.js';
import { namesOf } from './read.js';
import { keysOfStep, trainKeys, type DataStep, type Stage, type TrainStep } from './schema.js';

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

/** A step without the keys that never change its result, and with what each of its paths holds in place of the path. */
export async function identityOf<Step extends object>(schema: Options, step: Step): Promise<Step> {
  const identity = { ...step } as Record<string, unknown>;
  for (const { key, option } of leavesOf(schema)) {
    const value = identity[key] as string | string[] | undefined;
    const digestOf = async (path: string): Promise<string | undefined> =>
      option.path === 'or name' ? sha256File(path).catch(() => path) : identify(path);
    if (option.neutral) delete identity[key];
    else if (option.path && value)
      identity[key] = await (Array.isArray(value) ? Promise.all(value.map(digestOf)) : digestOf(value));
  }
  return identity as Step;
}

/** The options of a library call: those of a step, and those that the run sets. */
export function callOptions<Schema extends Options>(
  schema: Schema,
  step: object,
  context: Partial<StepContext>,
): OptionsOf<Schema> & TaskOptions {
  const { signal, onProgress, onWarning } = context;
  return { ...fromKeys(schema, { ...step, ...context, ...context.signing }), signal, onProgress, onWarning };
}

/** `earlier` has the folders of the data sets above this one, by their names. */
export async function dataFolder(
  name: string,
  step: DataStep,
  context: StepContext,
  earlier: Record<string, string> = {},
): Promise<string> {
  if ('folder' in step) return step.folder;
  const parent = 'rescore' in step && { rescore: await identify(earlier[step.rescore]) };
  return stepFolder(context, join('data', name), { ...(await identityOf(keysOfStep(step), step)), ...parent });
}

/** Gives the folder of the data set. */
export async function dataStep(
  name: string,
  step: DataStep,
  context: StepContext,
  earlier: Record<string, string> = {},
): Promise<string> {
  const out = await dataFolder(name, step, context, earlier);
  const threads = 'queue' in step ? undefined : context.threads;
  // A recipe gives the same bytes wherever it runs, so its games never take a new seed.
  if ('generate' in step)
    await generate(callOptions(generateOptions, { seed: 1, ...step }, { ...context, out, threads }));
  else if ('import' in step) await importOnce(step.import, out, callOptions(importOptions, step, context));
  else if ('rescore' in step)
    await rescore(callOptions(rescoreOptions, { ...step, data: earlier[step.rescore] }, { ...context, out }));
  return out;
}

/** The options of `train` for a step, with each data set's name replaced by what `folders` holds for it. */
export function trainArguments(step: TrainStep, folders: Record<string, string>): Omit<TrainOptions, 'out'> {
  const withFolders = ({ data, validation, ...rest }: Stage): object => ({
    ...rest,
    data:
      data &&
      namesOf(data).map((name) => ({
        path: folders[name],
        weight: typeof data === 'string' || Array.isArray(data) ? undefined : data[name],
      })),
    validation: validation?.map((name) => folders[name]),
  });
  const stages = step.stages?.map((stage) => fromKeys(stageOptions, withFolders(stage)));
  return { ...fromKeys(trainOptions, withFolders({ validation: [], ...step, stages })), signing: undefined };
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
  const identity = trainArguments(
    await identityOf(trainKeys, { ...step, arch: await archName(step.arch) }),
    Object.fromEntries(identities),
  );
  return stepFolder(context, 'train', identity);
}

export async function trainStep(
  step: TrainStep,
  folders: Record<string, string>,
  context: StepContext,
): Promise<TrainingResult> {
  const { threads, signing, signal, onProgress, onWarning } = context;
  const out = await trainFolder(step, folders, context);
  return trainNet({ ...trainArguments(step, folders), out, threads, signing, signal, onProgress, onWarning });
}
