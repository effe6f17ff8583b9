// Looking into nets and checkpoints, and turning one into the other.
import { rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { IgnError, type TaskOptions } from '@ign-train/base';
import { readLimited, readText, settle, sha256File, writeAtomic, type OptionsOf } from '@ign-train/base/internal';
import {
  makePlan,
  readCheckpoint,
  writeCheckpoint,
  type Checkpoint,
  type ExportedNet,
  type NetFile,
} from '@ign-train/core';
import {
  decodeOnnx,
  describeOnnx,
  encodeOnnx,
  isCheckpoint,
  isOnnxFile,
  loadNet,
  type LoadedNet,
} from '@ign-train/core/internal';
import { hasManifest, manifestPath, readArtifact, writeConversionManifest } from '@ign-train/provenance';
import { zeroFamily } from '@ign-train/zero';
import {
  convertNetOptions,
  evaluateNetOptions,
  exportNetOptions,
  netInfoOptions,
  type netOptions,
} from '../options/nets.js';
import { families, familyOf } from './families.js';

const MAX_POSITIONS_BYTES = 256 << 20;
const MAX_ONNX_BYTES = 1 << 30;

export interface NetOptions extends OptionsOf<typeof netOptions>, TaskOptions {}
export interface ConvertNetOptions extends OptionsOf<typeof convertNetOptions, 'file' | 'out'>, TaskOptions {}

export interface ConvertedNet {
  out: string;
  arch: string;
  sha256: string;
  /** Absent when the input had none. */
  manifest?: string;
  /** What rounding cost, when a checkpoint of a run became a net. */
  quantisation?: Record<string, unknown>;
}

function exportState({ plan, state, validation }: Checkpoint): Promise<ExportedNet> {
  return familyOf(plan.arch).createModel({ parameters: plan, threads: 1, state }).export(validation);
}

/** Reads a net file, or the net that a checkpoint would export. */
export async function openNet(path: string, { arch }: NetOptions = {}): Promise<Pick<LoadedNet, 'family' | 'net'>> {
  const wanted = arch && (await makePlan(familyOf(arch), { arch }, [], [1])).arch;
  let opened: Pick<LoadedNet, 'family' | 'net'>;
  if (await isCheckpoint(path)) {
    const checkpoint = await readCheckpoint(path);
    const family = familyOf(checkpoint.plan.arch);
    const { bytes } = await exportState({ ...checkpoint, validation: new Uint32Array() });
    opened = { family, net: (await family.readNet(bytes, path, checkpoint.plan.arch))! };
  } else {
    opened = await loadNet(families, path, wanted);
  }
  if (!wanted || opened.net.arch === wanted) return opened;
  throw new IgnError('WRONG_ARCHITECTURE', `${path} is a ${opened.net.arch} net, not ${wanted}`);
}

export async function netInfo(
  path: string,
  given: NetOptions = {},
): Promise<{ arch: string; sha256: string } & Record<string, unknown>> {
  const options = await settle(netInfoOptions, { ...given, file: path });
  const sha256 = await sha256File(path);
  if (await isCheckpoint(path)) {
    const { plan, progress, numerics } = await readCheckpoint(path);
    const run = progress && {
      positionsSeen: progress.positions,
      validationLoss: progress.history.at(-1)?.validationLoss,
      parameters: plan,
    };
    return { arch: plan.arch, sha256, format: 'checkpoint', numerics, ...run };
  }
  const exported = (await isOnnxFile(path)) && (await decodeOnnx(await readLimited(path, MAX_ONNX_BYTES), path));
  if (exported && exported.arch && !zeroFamily.owns(exported.arch))
    return { arch: exported.arch, sha256, bytes: (await stat(path)).size, ...describeOnnx(exported) };
  const { net } = await openNet(path, options);
  return { arch: net.arch, sha256, bytes: (await stat(path)).size, ...net.describe() };
}

/** The `raw` value of each position of a file that has one a line. Blank lines and comments are passed over. */
export async function evaluateNet(
  path: string,
  positionsPath: string,
  given: NetOptions = {},
): Promise<{ position: string; raw: number }[]> {
  const options = await settle(evaluateNetOptions, { ...given, file: path, positions: positionsPath });
  const lines = (await readText(positionsPath, MAX_POSITIONS_BYTES)).split('\n');
  const { net } = await openNet(path, options);
  const values = [];
  for (const [number, line] of lines.entries()) {
    const position = line.trim();
    if (/^(#|%|\/\/|$)/.test(position)) continue;
    try {
      values.push({ position, raw: await net.evaluate(position) });
    } catch (error) {
      if (!(error instanceof IgnError)) throw error;
      throw new IgnError(error.code, `${positionsPath}:${number + 1}: ${error.message}`);
    }
  }
  return values;
}

function bytesOf(net: NetFile, out: string): Uint8Array | Promise<Uint8Array> {
  return net.toOnnx && isOnnxName(out) ? encodeOnnx(net.toOnnx()) : net.toBytes();
}

export const isOnnxName = (path: string): boolean => /\.onnx$/i.test(path);

async function writeKit(path: string, folder: string, options: NetOptions): Promise<void> {
  const { net } = await openNet(path, options);
  const files = net.portingKit?.();
  if (!files) throw new IgnError('BAD_ARGUMENT', `there is no porting kit for ${net.arch}; only NNUE nets have one`);
  for (const [name, text] of Object.entries(files)) await writeAtomic(join(folder, name), text);
}

/** Writes a net or a checkpoint again: as a `.ckpt` checkpoint, an `.onnx` model, or else as a net. Its lineage follows. */
export async function convertNet(path: string, out: string, given: ConvertNetOptions = {}): Promise<ConvertedNet> {
  const options = await settle(convertNetOptions, { ...given, file: path, out });
  if (resolve(path) === resolve(out)) throw new IgnError('BAD_ARGUMENT', `${out}: the output would replace the input`);
  const from = await readArtifact(path);
  const checkpoint = (await isCheckpoint(path)) ? await readCheckpoint(path) : undefined;
  if (options.kit !== undefined) await writeKit(path, options.kit, options);
  const toCheckpoint = /\.ckpt$/i.test(out);
  let arch = checkpoint?.plan.arch ?? '';
  let quantisation: ConvertedNet['quantisation'];
  if (checkpoint && toCheckpoint) {
    await writeCheckpoint(out, checkpoint);
  } else if (checkpoint) {
    const { bytes, report, warnings } = await exportState(checkpoint);
    warnings.forEach((warning) => options.onWarning?.(warning));
    if (checkpoint.validation.length) quantisation = report;
    await writeAtomic(
      out,
      isOnnxName(out) ? await bytesOf((await familyOf(arch).readNet(bytes, path, arch))!, out) : bytes,
    );
  } else {
    const { family, net } = await openNet(path, options);
    arch = net.arch;
    if (toCheckpoint) {
      const plan = await makePlan(family, { arch }, [], [1]);
      const state = family.createModel({ parameters: plan, threads: 1, from: net }).save();
      await writeCheckpoint(out, { plan, numerics: family.numerics, state, validation: new Uint32Array() });
    } else {
      await writeAtomic(out, await bytesOf(net, out));
    }
  }
  if (hasManifest(from)) {
    const { path: manifest, sha256 } = await writeConversionManifest(out, { from }, options.signing);
    return { out, arch, sha256, manifest, quantisation };
  }
  // A manifest left by an earlier file of this name would describe other bytes.
  await rm(manifestPath(out), { force: true });
  return { out, arch, sha256: await sha256File(out), quantisation };
}

/** Quantises a checkpoint into the file that an engine loads. */
export async function exportNet(checkpoint: string, out: string, given: ConvertNetOptions = {}): Promise<ConvertedNet> {
  const options = await settle(exportNetOptions, { ...given, checkpoint, out });
  if (await isCheckpoint(checkpoint)) return convertNet(checkpoint, out, options);
  throw new IgnError('BAD_CHECKPOINT', `${checkpoint}: not an ign-train checkpoint`);
}
