// Streams of bits, the lowest first, for the codecs that store games.

/** A signed number is two bits that choose one of these widths, and then the number, folded so that small ones are short. */
const WIDTHS = Uint8Array.of(5, 7, 9, 16);
/** A reader fetches a whole word at a time. */
const PADDING_BYTES = 4;

export class BitWriter {
  #bytes = Buffer.alloc(1 << 16);
  #length = 0;

  /** The lowest `count` bits of `value`, at most 24. */
  write(value: number, count: number): void {
    const at = this.#length >>> 3;
    if (at + 2 * PADDING_BYTES > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * at);
    const bytes = this.#bytes;
    const bits = (value & ((1 << count) - 1)) << (this.#length & 7);
    bytes[at] |= bits;
    bytes[at + 1] = bits >> 8;
    bytes[at + 2] = bits >> 16;
    bytes[at + 3] = bits >> 24;
    this.#length += count;
  }

  writeWord(value: number): void {
    this.write(value, 16);
    this.write(value >> 16, 16);
  }

  /** The lowest 16 bits of `value`. */
  writeSigned(value: number): void {
    const folded = ((value << 1) ^ ((value << 16) >> 31)) & 0xffff;
    let size = 0;
    while (folded >> WIDTHS[size] !== 0) size++;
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
    return this.#bytes.subarray(0, Math.ceil(this.#length / 8) + PADDING_BYTES);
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
