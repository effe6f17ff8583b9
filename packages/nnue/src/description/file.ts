import { Buffer } from 'buffer';
import { didYouMean } from '@ign-train/base/portable';
import type { Tensor } from '../architecture.js';
import { runBytes, runsOf, type Run, type Section } from '../files/sections.js';
import { LARGEST, MAX_FILE_BYTES, refuse } from './limits.js';
import type { FileDescription, SectionDescription } from './types.js';

type Key = keyof SectionDescription;

/** The keys that say what a section is, each with those that may stand beside it. */
const KINDS = {
  tensor: ['type', 'scale', 'order', 'interleave', 'padInputs'],
  u8: ['check'],
  u16: ['check'],
  u32: ['check'],
  ascii: ['check'],
  zeros: ['check'],
  text: [],
  pad: ['fill', 'label'],
  eachBucket: [],
  leb128: ['header'],
  zstd: [],
} satisfies Partial<Record<Key, string[]>>;
type Kind = keyof typeof KINDS;

/** What holds a section. */
interface Place {
  key: string;
  within: Kind[];
  bucket?: number;
}

function kindOf({ key, within }: Place, section: SectionDescription): Kind {
  const keys = Object.keys(section);
  const kind = keys.find((one): one is Kind => one in KINDS);
  if (!kind) refuse(key, `needs one of the keys ${Object.keys(KINDS).join(', ')}`);
  const stray = keys.find((one) => one !== kind && !(KINDS[kind] as string[]).includes(one));
  if (stray) refuse(`${key}.${stray}`, `does not go with "${kind}"`);
  const holder = within.find(
    (outer) => outer === kind || (outer === 'leb128' && kind !== 'tensor') || kind === 'zstd' || kind === 'text',
  );
  return holder ? refuse(key, `is "${kind}", which cannot stand inside "${holder}"`) : kind;
}

function fixedBytes({ u8, u16, u32, ascii, zeros }: SectionDescription): Uint8Array {
  if (ascii !== undefined) return Buffer.from(ascii);
  if (zeros) return new Uint8Array(zeros);
  return new Uint8Array((u32 ? Uint32Array.from(u32) : u16 ? Uint16Array.from(u16) : Uint8Array.from(u8!)).buffer);
}

function runOf({ key, bucket }: Place, section: SectionDescription, tensor: Tensor): Run {
  const { name, axes } = tensor;
  const { type = tensor.type, interleave, padInputs } = section;
  if (LARGEST[type] < LARGEST[tensor.type])
    refuse(`${key}.type`, `is ${type}, which the ${tensor.type} of ${name} can overflow`);
  const isRounded = type === 'f32' && tensor.type !== 'f32';
  if (section.scale && !isRounded) refuse(`${key}.scale`, 'is only for integers that are stored as f32');

  const all = axes.map((axis, i) => ({
    name: axis.name,
    size: padInputs ? axis.paddedSize : axis.size,
    stride: axes.slice(i + 1).reduce((stride, { paddedSize }) => stride * paddedSize, 1),
  }));
  const ofBucket = bucket === undefined ? undefined : all.find((axis) => axis.name === 'bucket');
  if (bucket !== undefined && !ofBucket) refuse(key, `repeats ${name} for each bucket, but it has no buckets`);
  const free = all.filter((axis) => axis !== ofBucket);
  const { order = free.map((axis) => axis.name) } = section;
  const wrongOrder = (): never =>
    refuse(`${key}.order`, `must list the axes of ${name}: ${free.map((axis) => axis.name).join(', ')}`);
  const loops = order.map((wanted) => free.find((axis) => axis.name === wanted) ?? wrongOrder());
  if (free.some((axis) => axis.size > 1 && !loops.includes(axis))) wrongOrder();

  const input = loops.find((axis) => axis.name === 'input');
  if ((interleave || padInputs) && !input) refuse(key, `pads or interleaves inputs, but ${name} has none`);
  if (interleave && input) {
    if (input.size % interleave)
      refuse(`${key}.interleave`, `is ${interleave}, which does not divide ${input.size} inputs`);
    if (input === loops.at(-1)) refuse(`${key}.interleave`, 'has no effect while "input" is the last of the "order"');
    loops.push({ ...input, size: interleave });
    Object.assign(input, { size: input.size / interleave, stride: input.stride * interleave });
  }
  return {
    kind: 'run',
    name: bucket === undefined ? name : `bucket ${bucket} ${name}`,
    tensor,
    type,
    factor: isRounded ? tensor.scale / (section.scale ?? 1) : 1,
    count: loops.reduce((count, { size }) => count * size, 1),
    first: (bucket ?? 0) * (ofBucket?.stride ?? 0),
    loops: loops.map(({ size, stride }) => ({ size, stride })),
  };
}

/** Every tensor must be in the file once. */
export function sectionsOf(file: FileDescription, tensors: Record<string, Tensor>, buckets: number): Section[] {
  const missing = new Set(Object.keys(tensors));
  let zeros = 0;

  function tensorRun(place: Place, section: SectionDescription): Run {
    const name = section.tensor!;
    const names = Object.keys(tensors);
    if (!names.includes(name))
      refuse(
        place.key,
        `names the tensor "${name}"${didYouMean(name, [...missing])}, but the net has ${names.join(', ')}`,
      );
    if (!place.bucket && !missing.delete(name)) refuse(place.key, `stores ${name} a second time`);
    return runOf(place, section, tensors[name]);
  }

  function expand(place: Place, section: SectionDescription): Section[] {
    const kind = kindOf(place, section);
    const inner = (list: FileDescription, bucket = place.bucket): Section[] =>
      expandAll({ key: `${place.key}.${kind}`, within: [...place.within, kind], bucket }, list);
    const { text, pad, fill, label, eachBucket, leb128, zstd, header = true, check = true } = section;
    if (kind === 'tensor') return [tensorRun(place, section)];
    if (text !== undefined) return [{ kind: 'text', text }];
    if (pad)
      return fill && label
        ? refuse(place.key, 'has both a "fill" and a "label"')
        : [{ kind: 'padding', to: pad, fill, label }];
    if (eachBucket) return Array.from({ length: buckets }, (_, bucket) => inner(eachBucket, bucket)).flat();
    if (leb128) return [{ kind: 'leb128', hasHeader: header, runs: runsOf(inner(leb128)) }];
    if (zstd) return [{ kind: 'zstd', sections: inner(zstd) }];
    if ((zeros += section.zeros ?? 0) > MAX_FILE_BYTES >> 6)
      refuse(place.key, `brings the zeros past ${MAX_FILE_BYTES >> 6} bytes`);
    const name =
      place.bucket === undefined ? 'header' : `stack ${place.bucket} ${kind === 'zeros' ? 'padding' : 'hash'}`;
    return [{ kind: 'fixed', name, bytes: fixedBytes(section), isChecked: check }];
  }

  function expandAll(place: Place, list: FileDescription): Section[] {
    return list.flatMap((section, i) =>
      expand({ ...place, key: `${place.key}.${i}` }, typeof section === 'string' ? { tensor: section } : section),
    );
  }

  const sections = expandAll({ key: 'file', within: [] }, file);
  if (missing.size) refuse('file', `leaves out ${[...missing].join(', ')}`);
  if (sections.slice(0, -1).some(({ kind }) => kind === 'zstd'))
    refuse('file', 'has sections after "zstd", which must be the last');
  if (sections.filter(({ kind }) => kind === 'text').length > 1) refuse('file', 'has more than one "text"');
  const bytes = runsOf(sections).reduce((sum, run) => sum + runBytes(run), zeros);
  if (bytes > MAX_FILE_BYTES) refuse('file', `would have ${bytes} bytes; the limit is ${MAX_FILE_BYTES}`);
  return sections;
}
