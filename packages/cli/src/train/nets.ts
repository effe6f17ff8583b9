// Looking into nets and checkpoints, and turning one into the other.
import { existsSync } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import {
  type TaskOptions,
  readLimited,
  readText,
  settle,
  sha256File,
  writeOutput,
  type OptionsOf,
} from '@ign-train/base/internal';
import {
  type ArchSpec,
  makePlan,
  readCheckpoint,
  writeCheckpoint,
  type NetFile,
  decodeOnnx,
  describeOnnx,
  encodeOnnx,
  isCheckpoint,
  isOnnxFile,
  conversionPlan,
  exportCheckpoint,
  loadNetOrCheckpoint,
  readForExport,
  specOf,
  type LoadedNet,
} from '@ign-train/core/internal';
import { loadArchitecture, createNetEvaluator, type NetDescription } from '@ign-train/nnue';
import { NnueNet, isDescriptionFile, valueOf } from '@ign-train/nnue/internal';
import { readArtifact, writeConversionManifest, type Settings } from '@ign-train/provenance';
import { hasManifest, manifestPath, MANIFEST_SUFFIX } from '@ign-train/provenance/internal';
import { ZeroNet } from '@ign-train/zero';
import { zeroFamily, type Opinion } from '@ign-train/zero/internal';
import { boardOfLine } from '@ign-train/chess/portable';
import {
  convertNetOptions,
  describeNetOptions,
  evaluateNetOptions,
  exportNetOptions,
  netInfoOptions,
  type netOptions,
} from '../options/nets.js';
import { families, familyOf } from './families.js';

const MAX_POSITIONS_BYTES = 256 << 20;
const MAX_ONNX_BYTES = 1 << 30;

export interface NetOptions extends OptionsOf<typeof netOptions>, TaskOptions {}
export interface EvaluateNetOptions extends OptionsOf<typeof evaluateNetOptions, 'file' | 'positions'>, TaskOptions {}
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

/** A zero net adds its `Opinion`. */
export interface NetValue extends Partial<Opinion> {
  position: string;
  raw: number;
  /** For an NNUE net: `raw` in the engine's unit. */
  value?: number;
  /** Of `value` or, without one, of `raw`. */
  unit: string;
}

async function requireArchitecture(path: string, found: string, arch?: ArchSpec): Promise<void> {
  const wanted = arch && (await makePlan(familyOf(arch), { arch }, [], [1])).arch;
  if (wanted && found !== wanted) throw new IgnError('WRONG_ARCHITECTURE', `${path} is a ${found} net, not ${wanted}`);
}

/** Reads a net file, or the net that a checkpoint would export. */
export async function openNet(path: string, { arch }: NetOptions = {}): Promise<Pick<LoadedNet, 'family' | 'net'>> {
  const wanted = arch && specOf(await makePlan(familyOf(arch), { arch }, [], [1]));
  const opened = await loadNetOrCheckpoint(families, path, wanted);
  await requireArchitecture(path, opened.net.arch, wanted);
  return opened;
}

export async function netInfo(
  path: string,
  given: NetOptions = {},
): Promise<{ arch: string; sha256: string } & Record<string, unknown>> {
  const options = await settle(netInfoOptions, { ...given, file: path });
  const sha256 = await sha256File(path);
  if (await isCheckpoint(path)) {
    const { plan, progress, numerics } = await readCheckpoint(path, () => false);
    await requireArchitecture(path, plan.arch, options.arch);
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

/** From this many positions on, it pays to copy an NNUE net to the vector kernels. */
const MANY_POSITIONS = 200;

type Output = Omit<NetValue, 'position'>;

function outputsOf(
  net: NetFile,
  count: number,
  options: EvaluateNetOptions,
): (line: string) => Output | Promise<Output> {
  const unit: string = Reflect.get(net, 'unit');
  if (net instanceof ZeroNet) return async (line) => ({ ...(await net.analyse(line, options)), unit });
  if (!(net instanceof NnueNet) || count < MANY_POSITIONS)
    return async (line) => ({ raw: await net.evaluate(line), ...(net.value && { value: net.value(line) }), unit });
  const evaluator = createNetEvaluator(net);
  return (line) => {
    const raw = evaluator.raw(boardOfLine(line));
    return { raw, value: valueOf(net.architecture, raw, evaluator.psqt), unit };
  };
}

/** The output for each position of a file that has one a line. Blank lines and comments are passed over. */
export async function evaluateNet(
  path: string,
  positionsPath: string,
  given: EvaluateNetOptions = {},
): Promise<NetValue[]> {
  const options = await settle(evaluateNetOptions, { ...given, file: path, positions: positionsPath });
  const lines = (await readText(positionsPath, MAX_POSITIONS_BYTES)).split('\n');
  const { net } = await openNet(path, options);
  if (options.nodes !== undefined && !(net instanceof ZeroNet))
    throw new IgnError('BAD_ARGUMENT', `--nodes searches with a zero net, but ${path} is a ${net.arch} net`);
  const outputOf = outputsOf(net, lines.length, options);
  const values = [];
  for (const [number, line] of lines.entries()) {
    const position = line.trim();
    if (/^(#|%|\/\/|$)/.test(position)) continue;
    try {
      values.push({ position, ...(await outputOf(position)) });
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
const isCheckpointName = (path: string): boolean => /\.ckpt$/i.test(path);

async function writeKit(path: string, folder: string, options: ConvertNetOptions): Promise<void> {
  const { net } = await openNet(path, options);
  const files = net.portingKit?.();
  if (!files) throw new IgnError('BAD_ARGUMENT', `there is no porting kit for ${net.arch}; only NNUE nets have one`);
  for (const [name, text] of Object.entries(files)) await writeOutput(join(folder, name), text, options);
}

type Conversion = Pick<ConvertedNet, 'arch' | 'quantisation'> & {
  content: Parameters<typeof writeOutput>[1];
  parameters?: Settings;
};

async function convertCheckpoint(path: string, out: string, options: NetOptions): Promise<Conversion> {
  const checkpoint = await (isCheckpointName(out) ? readCheckpoint(path) : readForExport(families, path));
  const { arch } = checkpoint.plan;
  await requireArchitecture(path, arch, options.arch);
  if (isCheckpointName(out)) return { arch, content: (to) => writeCheckpoint(to, checkpoint) };
  const family = familyOf(arch);
  const { bytes, report, warnings, arch: spec } = await exportCheckpoint(family, checkpoint, options.arch);
  warnings.forEach((warning) => options.onWarning?.(warning));
  const content = isOnnxName(out) ? await bytesOf((await family.readNet(bytes, path, spec))!, out) : bytes;
  return { arch, content, quantisation: checkpoint.validation.length ? report : undefined };
}

async function convertNetFile(path: string, out: string, options: NetOptions): Promise<Conversion> {
  const { family, net } = await openNet(path, options);
  const { arch } = net;
  if (!isCheckpointName(out)) return { arch, content: await bytesOf(net, out) };
  const plan = await conversionPlan(family, net);
  const state = family.createModel({ parameters: plan, threads: 1, from: net }).save();
  const checkpoint = { plan, numerics: family.numerics, state, validation: new Uint32Array() };
  return { arch, content: (to) => writeCheckpoint(to, checkpoint) };
}

/** Writes the file that `convert` makes of another, and carries the lineage on. */
export async function writeConversion(
  path: string,
  out: string,
  options: ConvertNetOptions,
  convert: () => Promise<Conversion>,
): Promise<ConvertedNet> {
  if (resolve(path) === resolve(out)) throw new IgnError('BAD_ARGUMENT', `${out}: the output would replace the input`);
  const from = await readArtifact(path);
  const { arch, content, quantisation, parameters } = await convert();
  await writeOutput(out, content, { ...options, companions: [MANIFEST_SUFFIX] });
  if (hasManifest(from)) {
    const { path: manifest, sha256 } = await writeConversionManifest(out, { from, parameters }, options.signing);
    return { out, arch, sha256, manifest, quantisation };
  }
  if (options.signing?.key)
    options.onWarning?.(`the key has no effect, as ${path} has no manifest to carry on; see attest`);
  // A manifest left by an earlier file of this name would describe other bytes.
  await rm(manifestPath(out), { force: true });
  return { out, arch, sha256: await sha256File(out), quantisation };
}

/** Writes a net or a checkpoint again: as a `.ckpt` checkpoint, an `.onnx` model, or else as a net. Its lineage follows. */
export async function convertNet(path: string, out: string, given: ConvertNetOptions = {}): Promise<ConvertedNet> {
  const options = await settle(convertNetOptions, { ...given, file: path, out });
  return writeConversion(path, out, options, async () => {
    if (options.kit !== undefined) await writeKit(path, options.kit, options);
    return ((await isCheckpoint(path)) ? convertCheckpoint : convertNetFile)(path, out, options);
  });
}

/** Quantises a checkpoint into the file that an engine loads. */
export async function exportNet(checkpoint: string, out: string, given: ConvertNetOptions = {}): Promise<ConvertedNet> {
  const options = await settle(exportNetOptions, { ...given, checkpoint, out });
  if (await isCheckpoint(checkpoint)) return convertNet(checkpoint, out, options);
  throw new IgnError('BAD_CHECKPOINT', `${checkpoint}: not an ign-train checkpoint`);
}

/** The description of a preset, or of an NNUE net or checkpoint: a start for one's own. A description's file is checked. */
export async function describeNet(net: string, given: TaskOptions = {}): Promise<NetDescription> {
  await settle(describeNetOptions, { ...given, net });
  if (isDescriptionFile(net) || !existsSync(net)) return (await loadArchitecture(net)).description;
  const opened = (await openNet(net)).net;
  if (opened instanceof NnueNet) return opened.architecture.description;
  throw new IgnError('BAD_ARGUMENT', `${net} is a ${opened.arch} net; only NNUE nets have a description`);
}
