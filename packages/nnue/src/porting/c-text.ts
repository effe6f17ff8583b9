// Small pieces of C.
import type { NumberType } from '../description/types.js';

export const C_TYPES: Record<NumberType, string> = { i8: 'int8_t', i16: 'int16_t', i32: 'int32_t', f32: 'float' };

export const cFloat = (value: number): string => `${value.toExponential(8)}f`;

export function cTable(values: ArrayLike<number>, perLine: number): string {
  const all = Array.from(values);
  const lines = Array.from({ length: Math.ceil(all.length / perLine) }, (_, i) =>
    all.slice(i * perLine, (i + 1) * perLine),
  );
  return `{\n${lines.map((line) => `  ${line.join(', ')},\n`).join('')}}`;
}

export const indented = (lines: string[]): string => lines.map((line) => `  ${line}`).join('\n');
