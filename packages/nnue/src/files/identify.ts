// Files that say what they are: Stockfish's by their hashes, and ours in bullet's layout by a label in the padding.
import { Buffer } from 'buffer';
import { IgnError } from '@ign-train/base';
import type { Architecture } from '../architecture.js';
import { MAX_HIDDEN, MAX_WIDTH, WIDTH_STEP } from '../description/limits.js';
import { architectureOf, parseArchitecture } from '../named.js';
import { KNOWN_ARCHITECTURES } from '../presets/names.js';
import { stackHash, STOCKFISH_FORMATS, stockfishNet, type StockfishShape } from '../presets/stockfish.js';
import { layoutOf } from './layout.js';
import { LEB128_MARK } from './sections.js';

const HEADER_BYTES = 12;

/** Every shape with these hashes. Many share them, and only the file's size tells those apart. */
function architecturesWith([version, fileHash, transformerHash]: number[], isCompressed: boolean): Architecture[] {
  const found: Architecture[] = [];
  for (const [features, format] of STOCKFISH_FORMATS) {
    const width = ((transformerHash ^ format.featureHash) >>> 0) / 2;
    if (format.version !== version || width === 0 || width > MAX_WIDTH || width % WIDTH_STEP) continue;
    for (let outputs = 1; outputs <= MAX_HIDDEN; outputs++) {
      for (let hidden2 = 1; hidden2 <= MAX_HIDDEN; hidden2++) {
        if (stackHash(width, [outputs, hidden2, 1]) !== (fileHash ^ transformerHash) >>> 0) continue;
        for (const hidden1 of [outputs - 1, outputs].filter(Boolean)) {
          const shape: StockfishShape = { width, hidden: [hidden1, hidden2], isCompressed };
          const description = stockfishNet(`${features}_${width}x2-${hidden1}-${hidden2}`, format, shape);
          if (description.layers[0].width === outputs) found.push(architectureOf(description));
        }
      }
    }
  }
  return found;
}

const isStockfishFile = (bytes: Buffer): boolean =>
  bytes.length >= 4 && [...STOCKFISH_FORMATS.values()].some(({ version }) => version === bytes.readUInt32LE());

/** The fixed bytes that the architecture's files begin with. */
export const headerOf = ({ sections: [first] }: Architecture): Buffer =>
  Buffer.from(first.kind === 'fixed' ? first.bytes : []);

export const isStockfishFormat = (architecture: Architecture): boolean => isStockfishFile(headerOf(architecture));

function identifyStockfish(bytes: Buffer, path: string): Architecture {
  const fail = (cause: string): never => {
    throw new IgnError('BAD_NET', `${path}: ${cause}`);
  };
  const start = HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32LE(8));
  if (start + 4 > bytes.length) fail(`the file ends at byte ${bytes.length}, inside its header`);
  const hashes = [0, 4, start].map((offset) => bytes.readUInt32LE(offset));
  const candidates = architecturesWith(
    hashes,
    bytes.toString('latin1', start + 4, start + 4 + LEB128_MARK.length) === LEB128_MARK,
  );
  if (!candidates.length)
    fail(`no known architecture has the hashes ${hashes[1].toString(16)} and ${hashes[2].toString(16)}`);
  const gap = ({ sections }: Architecture): number =>
    Math.abs(layoutOf(sections, bytes).offsets.at(-1)! - bytes.length);
  return (
    candidates.find((candidate) => gap(candidate) === 0) ??
    candidates.find(({ name }) => KNOWN_ARCHITECTURES.includes(name)) ??
    candidates.sort((a, b) => gap(a) - gap(b))[0]
  );
}

/** Undefined if the file does not say. `given` may be one whose feature set only its author's program knows by name. */
export function identify(bytes: Buffer, path: string, given?: Architecture): Architecture | undefined {
  if (isStockfishFile(bytes)) return identifyStockfish(bytes, path);
  const label = /\[(\w+x2-1(?:x\d+)?)\]\0*$/.exec(bytes.subarray(-64).toString('latin1'))?.[1];
  if (label === undefined) return undefined;
  return label === given?.name ? given : parseArchitecture(label);
}
