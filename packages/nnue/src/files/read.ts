import { IgnError } from '@ign-train/base';
import type { Architecture, Tensors } from '../architecture.js';
import { LARGEST, MAX_FILE_BYTES } from '../description/limits.js';
import { allocateTensors } from '../weights.js';
import { layoutOf } from './layout.js';
import { decodeLeb128 } from './leb128.js';
import { rawBytes } from './raw.js';
import {
  forEachStretch,
  LEB128_HEADER_BYTES,
  LEB128_MARK,
  paddingAt,
  STORED_ARRAYS,
  type Run,
  type Section,
  type Stored,
} from './sections.js';
import { unzstd } from './zstd.js';

export interface FileContent {
  tensors: Tensors;
  /** The file's text or, if it has none, the padding at its end. */
  text?: Uint8Array;
  /** The whole file, if the two above would not give it back. */
  source?: Uint8Array;
}

class SectionReader {
  text?: Uint8Array;
  isLossy = false;
  private allocated?: Tensors;

  constructor(
    private readonly architecture: Architecture,
    private readonly path: string,
  ) {}

  /** Not made until the file's size is known to be right. */
  get tensors(): Tensors {
    return (this.allocated ??= allocateTensors(this.architecture));
  }

  read(sections: readonly Section[], bytes: Buffer, unit = 'bytes'): void {
    const { offsets, isExact } = layoutOf(sections, bytes);
    const lacksPadding = sections.at(-1)!.kind === 'padding' && bytes.length === offsets.at(-2);
    const raw = rawBytes(this.architecture);
    if (bytes.length !== offsets.at(-1) && !lacksPadding)
      this.fail(
        `${bytes.length} ${unit}, but a ${this.architecture.name} net has ${isExact ? '' : 'at least '}${offsets.at(-1)}${raw ? `, and its raw.bin ${raw}` : ''}`,
      );
    const textAt = sections.findIndex(({ kind }) => kind === 'text');
    sections.forEach((section, i) => {
      const stored = bytes.subarray(offsets[i], offsets[i + 1]);
      if (section.kind === 'text') this.text = new Uint8Array(stored.subarray(4));
      else if (section.kind === 'padding' && textAt < 0 && i === sections.length - 1)
        this.text = new Uint8Array(stored);
      else this.readSection(section, stored, offsets[i]);
    });
  }

  private readSection(section: Exclude<Section, { kind: 'text' }>, stored: Buffer, offset: number): void {
    const { name } = this.architecture;
    switch (section.kind) {
      case 'run':
        // Copied, because a header can leave what follows it unaligned.
        return this.scatter(section, new STORED_ARRAYS[section.type](new Uint8Array(stored).buffer));
      case 'fixed':
        if (stored.equals(section.bytes)) return;
        if (section.isChecked) this.fail(`byte ${offset}: the ${section.name} is not that of ${name}`);
        this.isLossy = true;
        return;
      case 'padding':
        this.isLossy ||= !stored.equals(paddingAt(section, offset));
        return;
      case 'leb128': {
        if (section.hasHeader && stored.toString('latin1', 0, LEB128_MARK.length) !== LEB128_MARK)
          this.fail(`byte ${offset}: a ${name} net has ${LEB128_MARK} here`);
        let at = section.hasHeader ? LEB128_HEADER_BYTES : 0;
        for (const run of section.runs) {
          const values = new STORED_ARRAYS[run.type](run.count);
          at = decodeLeb128(stored, at, values);
          this.scatter(run, values);
        }
        if (at !== stored.length)
          this.fail(`byte ${offset}: the compressed block does not hold the numbers of ${section.runs[0].name}`);
        return;
      }
      case 'zstd':
        this.isLossy = true;
        this.read(section.sections, this.unpack(stored, offset), 'bytes when unpacked');
        this.text = undefined;
    }
  }

  private unpack(stored: Buffer, offset: number): Buffer {
    try {
      return unzstd(stored, MAX_FILE_BYTES);
    } catch (error) {
      return this.fail(
        `byte ${offset}: a ${this.architecture.name} net is packed with zstd from here, but this does not unpack: ${(error as Error).message}`,
      );
    }
  }

  private scatter(run: Run, stored: Stored): void {
    const { name, type } = run.tensor;
    if (stored instanceof Float32Array && !stored.every(Number.isFinite))
      this.fail(`${run.name} holds a value that is no finite number; is this a ${this.architecture.name} net?`);
    const values = run.type === type ? stored : this.narrowed(run, stored);
    const held = this.tensors[name];
    forEachStretch(run, (from, to, length) => held.set(values.subarray(from, from + length), to));
  }

  /** As engines do it: a float is rounded and limited, and a wider integer keeps its low bytes. */
  private narrowed({ tensor: { type }, factor }: Run, stored: Stored): Stored {
    const values = new STORED_ARRAYS[type](stored.length);
    const isFloat = stored instanceof Float32Array;
    const largest = LARGEST[type];
    for (let i = 0; i < stored.length; i++) {
      const rounded = Math.sign(stored[i]) * Math.round(Math.abs(Math.fround(stored[i] * factor)));
      values[i] = isFloat ? Math.max(-largest - 1, Math.min(largest, rounded)) : stored[i];
      this.isLossy ||= !Object.is(isFloat ? Math.fround(values[i] / factor) : values[i], stored[i]);
    }
    return values;
  }

  private fail(cause: string): never {
    throw new IgnError('BAD_NET', `${this.path}: ${cause}`);
  }
}

export function readNetFile(architecture: Architecture, bytes: Buffer, path: string): FileContent {
  const reader = new SectionReader(architecture, path);
  reader.read(architecture.sections, bytes);
  return { tensors: reader.tensors, text: reader.text, source: reader.isLossy ? new Uint8Array(bytes) : undefined };
}
