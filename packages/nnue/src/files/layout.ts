import type { Architecture } from '../architecture.js';
import { allocateWeights, type Weights } from '../weights.js';

/** A run of little-endian numbers in a net file: some of a net's weights, or a value that the architecture fixes. */
export type Section =
  | { name: string; type: 'int8' | 'int16' | 'int32'; count: number; values(weights: Weights): Int16Array | Int32Array }
  | { name: string; type: 'uint32'; count: 1; constant: number };

const arrays = { int8: Int8Array, int16: Int16Array, int32: Int32Array, uint32: Uint32Array };

export const sectionBytes = ({ type, count }: Section): number => count * arrays[type].BYTES_PER_ELEMENT;
export const layoutBytes = (sections: Section[]): number => sections.reduce((sum, one) => sum + sectionBytes(one), 0);

/** `bytes` must be long enough. `onMismatch` gets a constant that differs, with its offset. */
export function readSections(
  architecture: Architecture,
  sections: Section[],
  bytes: Uint8Array,
  offset: number,
  onMismatch?: (section: Section, offset: number) => void,
): Weights {
  const weights = allocateWeights(architecture, Int16Array, Int32Array);
  for (const section of sections) {
    // Copied, because the description leaves what follows it unaligned.
    const stored = new arrays[section.type](
      new Uint8Array(bytes.subarray(offset, offset + sectionBytes(section))).buffer,
    );
    if (section.type !== 'uint32') section.values(weights).set(stored);
    else if (stored[0] !== section.constant) onMismatch?.(section, offset);
    offset += sectionBytes(section);
  }
  return weights;
}

export function writeSections(sections: Section[], weights: Weights): Uint8Array[] {
  return sections.map((section) => {
    const stored = new arrays[section.type](section.count);
    stored.set(section.type === 'uint32' ? [section.constant] : section.values(weights));
    return new Uint8Array(stored.buffer);
  });
}
