// bullet's quantised layout: int16 arrays with no header, padded to a multiple of 64 bytes. Engines ignore the
// padding, so our own nets keep the name of their architecture there.
import { IgnError } from '@ign-train/base';
import { parseArchitecture, type Architecture } from '../architecture.js';
import type { Weights } from '../weights.js';
import { layoutBytes, readSections, writeSections, type Section } from './layout.js';

export function bulletSections({ features, width, stacks }: Architecture): Section[] {
  return [
    {
      name: 'rows',
      type: 'int16',
      count: features.buckets * features.blockRows * width,
      values: (weights) => weights.rows,
    },
    { name: 'bias', type: 'int16', count: width, values: (weights) => weights.bias },
    {
      name: 'output weights',
      type: 'int16',
      count: stacks * 2 * width,
      values: (weights) => weights.layers[0].weights,
    },
    { name: 'output biases', type: 'int16', count: stacks, values: (weights) => weights.layers[0].biases },
  ];
}

/** The padding of a new net. A name that does not fit is left to the manifest. */
export function namingPadding(architecture: Architecture): Uint8Array {
  const length = -layoutBytes(bulletSections(architecture)) & 63;
  const label = `[${architecture.name}]`;
  return Buffer.from((label.length <= length ? label : '').padEnd(length, '\0'));
}

/** Undefined if neither `given` nor the file says what it is. */
export function readBulletNet(
  bytes: Uint8Array,
  path: string,
  given?: Architecture,
): { architecture: Architecture; weights: Weights; text: Uint8Array } | undefined {
  const label = /\[(\w+x2-1(?:x\d+)?)\]\0*$/.exec(Buffer.from(bytes.subarray(-64)).toString('latin1'))?.[1];
  const architecture = label ? parseArchitecture(label) : given;
  if (!architecture) return undefined;
  const sections = bulletSections(architecture);
  const size = layoutBytes(sections);
  const padded = 64 * Math.ceil(size / 64);
  if (bytes.length !== size && bytes.length !== padded) {
    throw new IgnError('BAD_NET', `${path}: ${bytes.length} bytes, but a ${architecture.name} net has ${padded}`);
  }
  return {
    architecture,
    weights: readSections(architecture, sections, bytes, 0),
    text: new Uint8Array(bytes.subarray(size)),
  };
}

export function writeBulletNet(architecture: Architecture, weights: Weights, padding: Uint8Array): Uint8Array {
  return Buffer.concat([...writeSections(bulletSections(architecture), weights), padding]);
}
