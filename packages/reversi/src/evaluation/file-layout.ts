// Where the parts of an eval.dat lie.
import { IgnError } from '@ign-train/base';
import { Architecture, LATENT_ROWS } from './architecture.js';
import { PLIES, SLOTS } from './patterns.js';

export const MAGIC = 'XADELAVE';
const BIG_ENDIAN_MAGIC = 'EDAXEVAL';
export const HEADER_BYTES = 28;
export const LINEAR_END = HEADER_BYTES + 2 * PLIES * SLOTS;
const MAX_FILE_WIDTH = 256;
export const MAX_FILE_BYTES = LINEAR_END + MAX_FILE_WIDTH * LATENT_ROWS;
const MAX_TRAILER_BYTES = 128;

const textOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes);
const magicOf = (bytes: Uint8Array): string => textOf(bytes.subarray(0, MAGIC.length));

export const isBigEndian = (bytes: Uint8Array): boolean => magicOf(bytes) === BIG_ENDIAN_MAGIC;
export const hasMagic = (bytes: Uint8Array): boolean => magicOf(bytes) === MAGIC || isBigEndian(bytes);

/** Several shapes are of one size, so a file with only some names them after its last row. Edax does not read that far. */
export const trailerOf = ({ isPartial, name }: Architecture): string => (isPartial ? `\nign-train/1 ${name}\n` : '');

export function widthOfSize(bytes: number): number | undefined {
  const width = (bytes - LINEAR_END) / LATENT_ROWS;
  return Number.isInteger(width) && width >= 0 && width <= MAX_FILE_WIDTH ? width : undefined;
}

/** What the file says of itself. `given` counts only where it says nothing: for some shapes, from another trainer. */
export function architectureOf(bytes: Uint8Array, name: string, given?: string): Architecture {
  const refuse = (cause: string): IgnError => new IgnError('BAD_NET', `${name}: ${cause}`);
  if (!hasMagic(bytes)) {
    const hex = Array.from(bytes.subarray(0, MAGIC.length), (byte) => byte.toString(16).padStart(2, '0')).join('');
    const found = `${JSON.stringify(magicOf(bytes).replace(/[^ -~]/g, '.'))} (${hex})`;
    throw refuse(`an eval.dat starts with the magic "${MAGIC}", but found ${found}`);
  }
  const [trailer = '', named] = /\nign-train\/1 (\S+)\n$/.exec(textOf(bytes.subarray(-MAX_TRAILER_BYTES))) ?? [];
  const width = widthOfSize(bytes.length);
  if (!named && width !== undefined) return new Architecture(width);
  const stated = named ?? given;
  if (stated === undefined) {
    throw refuse(
      `found ${bytes.length} bytes, but an eval.dat has ${LINEAR_END} and ${LATENT_ROWS} more for each latent lane ` +
        `(${LINEAR_END + 32 * LATENT_ROWS} with K = 32). If only some patterns have latents, name them with --arch`,
    );
  }
  const architecture = Architecture.parse(stated);
  const size = LINEAR_END + architecture.width * architecture.rows + trailer.length;
  if (size !== bytes.length) throw refuse(`found ${bytes.length} bytes, but ${architecture.name} has ${size}`);
  return architecture;
}
