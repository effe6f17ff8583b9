// Streams of bits, the lowest first, for the codecs that store games.

/** A signed number is two bits that choose one of these widths, and then the number, folded so that small ones are short. */
const WIDTHS = Uint8Array.of(5, 7, 9, 16);
/** By the bits that a number needs. */
const SIZES = Uint8Array.from({ length: 17 }, (_, bits) => WIDTHS.findIndex((width) => width >= bits));
/** A reader fetches a whole word at a time. */
const PADDING_BYTES = 4;

export class BitWriter {
  #words = new Int32Array(1 << 14);
  #length = 0;

  /** The lowest `count` bits of `value`, at most 24. */
  write(value: number, count: number): void {
    const at = this.#length >>> 5;
    if (at + 3 > this.#words.length) this.#grow();
    const words = this.#words;
    const bits = value & ((1 << count) - 1);
    words[at] |= bits << this.#length;
    words[at + 1] = (bits >>> 1) >>> ~this.#length;
    this.#length += count;
  }

  writeWord(value: number): void {
    this.write(value, 16);
    this.write(value >> 16, 16);
  }

  /** The lowest 16 bits of `value`. */
  writeSigned(value: number): void {
    const folded = ((value << 1) ^ ((value << 16) >> 31)) & 0xffff;
    const size = SIZES[32 - Math.clz32(folded)];
    this.write(size | (folded << 2), 2 + WIDTHS[size]);
  }

  /** A bit for each of the 16-bit fields that was predicted wrongly, and then their errors. It mends `predicted`. */
  writeCorrections(predicted: Int32Array, actual: Int32Array): void {
    const wrong = wrongFields(predicted, actual);
    this.write(wrong, predicted.length);
    for (let field = 0; field < predicted.length; field++) {
      if (!((wrong >> field) & 1)) continue;
      const error = ((actual[field] - predicted[field]) << 16) >> 16;
      this.writeSigned(error);
      predicted[field] += error;
    }
  }

  finish(): Uint8Array {
    return new Uint8Array(this.#words.buffer, 0, Math.ceil(this.#length / 8) + PADDING_BYTES);
  }

  #grow(): void {
    const old = this.#words;
    this.#words = new Int32Array(2 * old.length);
    this.#words.set(old);
  }
}

export function wrongFields(predicted: Int32Array, actual: Int32Array): number {
  let wrong = 0;
  for (let field = 0; field < predicted.length; field++)
    if (((predicted[field] ^ actual[field]) & 0xffff) !== 0) wrong |= 1 << field;
  return wrong;
}

/** It throws a `RangeError` past the end. */
export class BitReader {
  private readonly view: DataView;
  private at = 0;

  constructor({ buffer, byteOffset, byteLength }: Uint8Array) {
    this.view = new DataView(buffer, byteOffset, byteLength);
  }

  read(count: number): number {
    const bits = this.peek() & ((1 << count) - 1);
    this.at += count;
    return bits;
  }

  readWord(): number {
    return this.read(16) | (this.read(16) << 16);
  }

  readSigned(): number {
    const bits = this.peek();
    const width = WIDTHS[bits & 3];
    const folded = (bits >> 2) & ((1 << width) - 1);
    this.at += 2 + width;
    return (folded >> 1) ^ (0 - (folded & 1));
  }

  readCorrections(fields: Int32Array): void {
    for (let wrong = this.read(fields.length); wrong !== 0; wrong &= wrong - 1)
      fields[31 - Math.clz32(wrong & (0 - wrong))] += this.readSigned();
  }

  private peek(): number {
    return this.view.getInt32(this.at >>> 3, true) >> (this.at & 7);
  }
}
