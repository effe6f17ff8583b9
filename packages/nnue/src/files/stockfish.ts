// The .nnue files of Stockfish 12 to 15.1 and of Igel. docs/net-formats.md gives the layout.
import { IgnError } from '@ign-train/base';
import { KNOWN_ARCHITECTURES, MAX_HIDDEN, MAX_WIDTH, stackedArchitecture, type Architecture } from '../architecture.js';
import { halfKaV2, halfKaV2Mirrored, halfKp } from '../features.js';
import type { Weights } from '../weights.js';
import { layoutBytes, readSections, writeSections, type Section } from './layout.js';

export const HEADER_BYTES = 12;
const formats = [
  { features: halfKp, version: 0x7af32f16, featureHash: 0x5d69d5b8 },
  { features: halfKaV2, version: 0x7af32f20, featureHash: 0x5f234cb8 },
  { features: halfKaV2Mirrored, version: 0x7af32f20, featureHash: 0x7f234cb8 },
];

function stackHash(width: number, outputs: number[]): number {
  return outputs.reduce(
    (hash, count, layer) => {
      const mixed = (0xcc03dae4 + count) ^ (hash >>> 1) ^ (hash << 31);
      return (mixed + (layer < 2 ? 0x538d24c7 : 0)) >>> 0;
    },
    0xec42e90d ^ (2 * width),
  );
}

/** The hashes name the shape; they do not cover the weights. */
export function headerOf({
  features,
  width,
  layers,
}: Architecture): Record<'version' | 'file' | 'transformer' | 'stack', number> {
  const { version, featureHash } = formats.find((format) => format.features === features)!;
  const transformer = (featureHash ^ (2 * width)) >>> 0;
  const stack = stackHash(
    width,
    layers.map(({ outputs }) => outputs),
  );
  return { version, file: (transformer ^ stack) >>> 0, transformer, stack };
}

/** What follows the description. */
export function stockfishSections(architecture: Architecture): Section[] {
  const { features, width, hasPsqt, stacks, layers } = architecture;
  const hashes = headerOf(architecture);
  const rows = features.buckets * features.blockRows;
  const sections: Section[] = [
    { name: 'transformer hash', type: 'uint32', count: 1, constant: hashes.transformer },
    { name: 'bias', type: 'int16', count: width, values: (weights) => weights.bias },
    { name: 'rows', type: 'int16', count: rows * width, values: (weights) => weights.rows },
  ];
  if (hasPsqt) sections.push({ name: 'psqt', type: 'int32', count: rows * stacks, values: (weights) => weights.psqt });
  for (let stack = 0; stack < stacks; stack++) {
    sections.push({ name: `stack ${stack} hash`, type: 'uint32', count: 1, constant: hashes.stack });
    layers.forEach(({ outputs, paddedInputs }, layer) => {
      for (const [part, type, count] of [
        ['biases', 'int32', outputs],
        ['weights', 'int8', outputs * paddedInputs],
      ] as const) {
        const values = (weights: Weights): Int16Array | Int32Array =>
          weights.layers[layer][part].subarray(stack * count, (stack + 1) * count);
        sections.push({ name: `stack ${stack} layer ${layer + 1} ${part}`, type, count, values });
      }
    });
  }
  return sections;
}

/** Every shape with these hashes. Many share them, and only the file's size tells those apart. */
function architecturesWith(version: number, fileHash: number, transformerHash: number): Architecture[] {
  const found: Architecture[] = [];
  for (const { features, featureHash } of formats.filter((format) => format.version === version)) {
    const width = ((transformerHash ^ featureHash) >>> 0) / 2;
    if (width === 0 || width > MAX_WIDTH || width % 32) continue;
    for (let outputs = 1; outputs <= MAX_HIDDEN; outputs++) {
      for (let hidden2 = 1; hidden2 <= MAX_HIDDEN; hidden2++) {
        if (stackHash(width, [outputs, hidden2, 1]) !== (fileHash ^ transformerHash) >>> 0) continue;
        const candidates = [outputs - 1, outputs].map((hidden1) =>
          stackedArchitecture(features, width, hidden1, hidden2),
        );
        found.push(...candidates.filter(({ layers }) => layers[0].outputs === outputs));
      }
    }
  }
  return found;
}

/** Undefined if the file does not begin as these do. */
export function readStockfishNet(
  file: Uint8Array,
  path: string,
): { architecture: Architecture; weights: Weights; text: Uint8Array } | undefined {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  if (bytes.length < 4 || !formats.some(({ version }) => version === bytes.readUInt32LE())) return undefined;
  const fail = (cause: string): never => {
    throw new IgnError('BAD_NET', `${path}: ${cause}`);
  };
  const start = HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : bytes.readUInt32LE(8));
  if (start + 4 > bytes.length) fail(`the file ends at byte ${bytes.length}, inside its header`);
  if (bytes.toString('latin1', start + 4, start + 21) === 'COMPRESSED_LEB128') {
    fail('this is a compressed net of Stockfish 16 or later; only the formats up to 15.1 can be read');
  }
  const [version, fileHash, transformerHash] = [0, 4, start].map((offset) => bytes.readUInt32LE(offset));
  const candidates = architecturesWith(version, fileHash, transformerHash);
  if (!candidates.length)
    fail(`no known architecture has the hashes ${fileHash.toString(16)} and ${transformerHash.toString(16)}`);
  const sizeOf = (candidate: Architecture): number => start + layoutBytes(stockfishSections(candidate));
  const architecture =
    candidates.find((candidate) => sizeOf(candidate) === bytes.length) ??
    candidates.find(({ name }) => KNOWN_ARCHITECTURES.includes(name)) ??
    candidates.sort((a, b) => Math.abs(sizeOf(a) - bytes.length) - Math.abs(sizeOf(b) - bytes.length))[0];
  if (sizeOf(architecture) !== bytes.length)
    fail(`${bytes.length} bytes, but a ${architecture.name} net has ${sizeOf(architecture)}`);
  const weights = readSections(architecture, stockfishSections(architecture), bytes, start, ({ name }, offset) =>
    fail(`byte ${offset}: the ${name} is not that of ${architecture.name}`),
  );
  return { architecture, weights, text: new Uint8Array(bytes.subarray(HEADER_BYTES, start)) };
}

export function writeStockfishNet(architecture: Architecture, weights: Weights, description: Uint8Array): Uint8Array {
  const { version, file } = headerOf(architecture);
  const header = new Uint8Array(Uint32Array.of(version, file, description.length).buffer);
  return Buffer.concat([header, description, ...writeSections(stockfishSections(architecture), weights)]);
}
