// A net file's sections read as C.
import type { Architecture } from '../architecture.js';
import { LARGEST } from '../description/limits.js';
import { LEB128_HEADER_BYTES, type Run, type Section } from '../files/sections.js';
import { C_TYPES, cFloat, indented } from './c-text.js';

const READERS = `static FILE *file;
static long offset;
static int next_byte(void) { return offset++, getc(file); }
`;

const PLAIN = `static uint32_t plain(int bytes) {
  uint32_t bits = 0;
  for (int i = 0; i < bytes; i++) bits |= (uint32_t)next_byte() << 8 * i;
  return bits;
}
`;

const SKIP = 'static void skip(long bytes) { while (bytes-- > 0) next_byte(); }\n';

const LEB128 = `static uint32_t leb128(int is_signed) {
  uint32_t bits = 0;
  int byte, shift = 0;
  do bits |= (uint32_t)((byte = next_byte()) & 127) << shift, shift += 7; while (byte >= 128 && shift < 32);
  return is_signed && shift < 32 && byte & 64 ? bits | ~0u << shift : bits;
}
`;

const AS_FLOAT = `static float as_float(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}
`;

const ROUNDED = `static int32_t rounded(float value, double largest) {
  return (int32_t)(value > largest ? largest : value < -largest - 1 ? -largest - 1 : value + (value < 0 ? -0.5 : 0.5));
}
`;

function runLine({ tensor, type, factor, first, loops }: Run, isCompressed: boolean): string {
  const bits = isCompressed ? `leb128(${Number(type !== 'f32')})` : `plain(${Number(type.slice(1)) / 8})`;
  let value = type === 'f32' ? `as_float(${bits})` : `(${C_TYPES[type]})${bits}`;
  if (type === 'f32' && tensor.type !== 'f32') value = `rounded(${value} * ${cFloat(factor)}, ${LARGEST[tensor.type]})`;
  const used = loops.filter(({ size }) => size > 1).map((loop, i) => ({ ...loop, index: 'ijkl'[i] }));
  const headers = used.map(({ index, size }) => `for (long ${index} = 0; ${index} < ${size}; ${index}++) `);
  const terms = used.map(({ index, stride }) => (stride === 1 ? index : `${stride} * ${index}`));
  return `${headers.join('')}${tensor.name}[${[...(first || !terms.length ? [first] : []), ...terms].join(' + ')}] = ${value};`;
}

function linesOf(sections: readonly Section[]): string[] {
  return sections.flatMap((section) => {
    switch (section.kind) {
      case 'run':
        return runLine(section, false);
      case 'fixed':
        return `skip(${section.bytes.length}); // The ${section.name}.`;
      case 'text':
        return 'skip(plain(4)); // Free text.';
      case 'padding':
        return section === sections.at(-1) ? [] : `while (offset % ${section.to}) next_byte();`;
      case 'leb128':
        return [
          ...(section.hasHeader ? [`skip(${LEB128_HEADER_BYTES});`] : []),
          ...section.runs.map((run) => runLine(run, true)),
        ];
      case 'zstd':
        return [
          '// The rest is packed with zstd. Give this program the file with that part unpacked.',
          'offset = 0;',
          ...linesOf(section.sections),
        ];
    }
  });
}

/** The tensors, and `load`, which fills them. */
export function cLoader({ tensors, sections }: Architecture): string {
  const arrays = Object.values(tensors).map(({ name, type, length, axes }) => {
    const shape = axes.map((axis) => `[${axis.name} ${axis.paddedSize}]`).join('');
    return `static ${C_TYPES[type]} ${name}[${length}]; // ${shape}\n`;
  });
  const body = indented(linesOf(sections));
  const helpers = Object.entries({
    skip: SKIP,
    plain: PLAIN,
    leb128: LEB128,
    as_float: AS_FLOAT,
    rounded: ROUNDED,
  }).filter(([name]) => body.includes(`${name}(`));
  return `${arrays.join('')}
${READERS}${helpers.map(([, code]) => code).join('')}
static int load(const char *path) {
  if (!(file = fopen(path, "rb"))) return 0;
${body}
  return !feof(file);
}
`;
}
