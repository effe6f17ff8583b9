// A checkpoint is a safetensors file: an 8-byte length, a JSON header, then the tensors. Ours describes itself in the
// header's metadata, where a SHA-256 of that description and of the tensors catches damage.
import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { IgnError } from '@ign-train/base';
import { withFile, writeAtomic } from '@ign-train/base/internal';
import { columnArrays, type ColumnArray, type ColumnType } from '../data/block.js';
import type { ModelState, StateView } from './family.js';
import type { Plan } from './plan.js';
import type { RunProgress } from './progress.js';

const FORMAT = 'ign-train/checkpoint';
const MAX_HEADER_BYTES = 64 << 20;
/** Hashing gives way this often, so that a device gets its batches meanwhile. */
const HASHED_AT_ONCE = 1 << 19;
const READ_AT_ONCE = 1 << 22;
const VALIDATION_TENSOR = 'validation.samples';
const dtypes: Record<ColumnType, string> = {
  float32: 'F32',
  int32: 'I32',
  uint32: 'U32',
  int16: 'I16',
  uint16: 'U16',
  int8: 'I8',
  uint8: 'U8',
};
const columnTypes = Object.keys(dtypes) as ColumnType[];

/** The digests of what a run reads. */
export interface RunInputs {
  training: string[];
  validation: string[];
  startingWeights?: string;
}

export interface Checkpoint<State = ModelState> {
  plan: Plan;
  numerics: number | null;
  /** Both are absent when the checkpoint was converted from a net. */
  inputs?: RunInputs;
  progress?: RunProgress;
  state: State;
  /** Some of the validation samples, for an export to measure on. */
  validation: Uint32Array;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

export const bytesOf = (array: ColumnArray): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

type Tensor = StateView['tensors'][string];

const arrayTypeOf = (tensor: Tensor): ColumnType =>
  'pieces' in tensor ? 'float32' : columnTypes.find((type) => tensor instanceof columnArrays[type])!;
const labelOf = (name: string, type: ColumnType): Buffer => Buffer.from(`\0${name}\0${columnArrays[type].name}\0`);

function* partsOf(tensor: Tensor): Generator<Uint8Array> {
  for (const piece of 'pieces' in tensor ? tensor.pieces() : [tensor]) yield bytesOf(piece);
}

function* describedParts(description: string, tensors: [string, Tensor][]): Generator<Uint8Array> {
  yield Buffer.from(description);
  for (const [name, tensor] of tensors) {
    yield labelOf(name, arrayTypeOf(tensor));
    yield* partsOf(tensor);
  }
}

/** The parts of the file, in order. */
export async function encodeCheckpoint({
  state,
  validation,
  plan,
  numerics,
  inputs,
  progress,
}: Checkpoint<StateView>): Promise<Iterable<Uint8Array>> {
  const tensors = Object.entries<Tensor>({ ...state.tensors, [VALIDATION_TENSOR]: validation });
  const description = JSON.stringify({ plan, numerics, inputs, progress, model: state.metadata }, withSortedKeys);
  const header: Record<string, unknown> = {
    __metadata__: {
      format: FORMAT,
      // Runs of the releases that wrote version 1 keep their digests.
      version: plan.loader ? '2' : '1',
      arch: plan.arch,
      sha256: await digestOfParts(describedParts(description, tensors)),
      description,
    },
  };
  let offset = 0;
  for (const [name, values] of tensors) {
    const type = arrayTypeOf(values);
    header[name] = {
      dtype: dtypes[type],
      shape: [values.length],
      data_offsets: [offset, (offset += values.length * columnArrays[type].BYTES_PER_ELEMENT)],
    };
  }
  const json = Buffer.from(JSON.stringify(header));
  const padded = Buffer.concat([json, Buffer.alloc(-json.length & 7, ' ')]);
  return {
    *[Symbol.iterator]() {
      yield bytesOf(Uint32Array.of(padded.length, 0));
      yield padded;
      for (const [, tensor] of tensors) yield* partsOf(tensor);
    },
  };
}

/** So that the order in which parameters were given does not reach the bytes. */
export function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export async function digestOfParts(parts: Iterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for (const part of parts) {
    for (let at = 0; at < part.length; at += HASHED_AT_ONCE) {
      if (at > 0) await setImmediate();
      hash.update(part.subarray(at, at + HASHED_AT_ONCE));
    }
  }
  return hash.digest('hex');
}

export async function writeCheckpoint(path: string, checkpoint: Checkpoint<StateView>): Promise<void> {
  await writeAtomic(path, await encodeCheckpoint(checkpoint));
}

async function readExactly(file: FileHandle, to: Uint8Array, position: number): Promise<void> {
  for (let done = 0; done < to.length;) {
    const { bytesRead } = await file.read(to, done, to.length - done, position + done);
    if (bytesRead === 0) throw new Error('it is cut off');
    done += bytesRead;
  }
}

export function isCheckpoint(path: string): Promise<boolean> {
  return withFile(path, async (file) =>
    (await file.read(Buffer.alloc(80), 0, 80, 0)).buffer.includes(`"format":"${FORMAT}"`),
  );
}

/** Tensors that are not `wanted` are checked for damage, and left out. */
export const readCheckpoint = (path: string, wanted?: (tensor: string) => boolean): Promise<Checkpoint> =>
  readWith(path, (file) => decode(file, path, wanted));

/** Reads no tensors, and so cannot notice damage. */
export function peekAtPlan(path: string): Promise<Plan> {
  return readWith(path, async (file) => JSON.parse((await readHeader(file, path)).metadata.description).plan);
}

async function readWith<T>(path: string, read: (file: FileHandle, path: string) => Promise<T>): Promise<T> {
  if (!(await isCheckpoint(path))) throw new IgnError('BAD_CHECKPOINT', `${path}: not an ign-train checkpoint`);
  return withFile(path, async (file) => {
    try {
      return await read(file, path);
    } catch (error) {
      if (error instanceof IgnError) throw error;
      throw new IgnError('BAD_CHECKPOINT', `${path}: the checkpoint is damaged: ${(error as Error).message}`, {
        cause: error,
      });
    }
  });
}

interface Header {
  metadata: Record<string, string>;
  entries: Record<string, Entry>;
  /** Where the tensors start. */
  length: number;
}

async function readHeader(file: FileHandle, path: string): Promise<Header> {
  const length = Buffer.alloc(8);
  await readExactly(file, length, 0);
  if (length.readBigUInt64LE() > MAX_HEADER_BYTES) throw new Error(`its header is over ${MAX_HEADER_BYTES} bytes`);
  const json = Buffer.alloc(length.readUInt32LE());
  await readExactly(file, json, 8);
  const { __metadata__: metadata, ...entries } = JSON.parse(json.toString());
  if (!['1', '2'].includes(metadata.version)) {
    throw new IgnError('BAD_CHECKPOINT', `${path}: checkpoint version ${metadata.version} needs a newer ign-train`);
  }
  return { metadata, entries, length: 8 + json.length };
}

async function decode(
  file: FileHandle,
  path: string,
  wanted: (tensor: string) => boolean = () => true,
): Promise<Checkpoint> {
  const { size } = await file.stat();
  const { metadata, entries, length } = await readHeader(file, path);
  const tensors: [string, ColumnArray][] = [];
  const hash = createHash('sha256').update(metadata.description);
  const passing = new Uint8Array(READ_AT_ONCE);
  for (const [name, { dtype, data_offsets: offsets }] of Object.entries(entries)) {
    const [start, end] = offsets.map((offset) => length + offset);
    if (end > size) throw new Error(`it is cut off at byte ${size}, in the tensor ${name}`);
    const type = columnTypes.find((type) => dtypes[type] === dtype) ?? 'uint8';
    const Values = columnArrays[type];
    const kept =
      wanted(name) || name === VALIDATION_TENSOR ? new Values((end - start) / Values.BYTES_PER_ELEMENT) : undefined;
    if (kept) tensors.push([name, kept]);
    hash.update(labelOf(name, type));
    for (let at = start; at < end; at += READ_AT_ONCE) {
      const piece = (kept ? bytesOf(kept).subarray(at - start) : passing).subarray(0, Math.min(READ_AT_ONCE, end - at));
      await readExactly(file, piece, at);
      hash.update(piece);
    }
  }
  if (hash.digest('hex') !== metadata.sha256) throw new Error('its content does not match its digest');
  const { model, ...description } = JSON.parse(metadata.description);
  const { [VALIDATION_TENSOR]: validation, ...modelTensors } = Object.fromEntries(tensors);
  return { ...description, validation, state: { tensors: modelTensors, metadata: model } };
}
