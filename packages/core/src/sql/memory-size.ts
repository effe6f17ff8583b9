import { parseMemoryLimit } from './database.js';

/** The bytes in a size such as `4GB` or `1.5 GiB`. */
export function bytesOfMemoryLimit(text: string): number {
  const [, size, unit, binary] = /^([\d.]+)(.)(i?)/.exec(parseMemoryLimit(text))!;
  return Number(size) * (binary ? 1024 : 1000) ** (2 + 'MGT'.indexOf(unit));
}
