import { LARGEST, refuse, refuseAny, shortNumber } from './limits.js';
import { fitting, type OperationList, type Signal } from './operation-list.js';
import type { Activation, ActivationName } from './types.js';

interface Site {
  list: OperationList;
  key: string;
  /** The accumulator has a part for each view, and a layer has one. */
  parts: number;
}

function ceiling(key: string, isFloat: boolean, scale: number, max = Math.round(scale)): number {
  if (!isFloat && scale < 1) refuse(key, `shifts so far that 1 becomes ${shortNumber(scale)}`);
  if (!isFloat && !Number.isInteger(max)) refuse(`${key}.max`, `counts in the integers, so it cannot be ${max}`);
  return isFloat ? Math.fround(max) : max;
}

function clip({ list, key }: Site, x: Signal, shift = 0, given?: number): Signal {
  const scale = x.scale / 2 ** shift;
  const max = ceiling(key, x.isFloat, scale, given);
  return list.push({ kind: 'clip', from: x.at, shift, max }, fitting(key, { ...x, scale, reach: max }));
}

function square({ list, key }: Site, x: Signal, shift = 0, given?: number): Signal {
  const scale = x.scale ** 2 / 2 ** shift;
  const max = ceiling(key, x.isFloat, scale, given);
  return list.push({ kind: 'square', from: x.at, shift, max }, fitting(key, { ...x, scale, reach: max }));
}

const productReach = ({ isFloat, reach }: Signal, shift: number): number =>
  isFloat ? reach ** 2 : Math.floor(reach ** 2 / 2 ** shift);

function halfOf({ key, parts }: Site, { size }: Signal): number {
  return size % (2 * parts) ? refuse(key, `multiplies two halves, but has ${size} outputs`) : size / 2;
}

function pairwise(site: Site, x: Signal, shift = 0): Signal {
  const { list, key, parts } = site;
  const result = { ...x, size: halfOf(site, x), scale: x.scale ** 2 / 2 ** shift, reach: productReach(x, shift) };
  ceiling(key, x.isFloat, result.scale);
  return list.push({ kind: 'pairwise', from: x.at, parts, shift }, fitting(key, result));
}

function hardSwish({ list, key }: Site, x: Signal, settings: Activation): Signal {
  if (!x.isFloat) refuse(key, `is in integers, but ${settings.function} needs floats`);
  refuseAny(key, settings, ['max'], `on ${settings.function}`);
  return list.push({ kind: 'hardSwish', from: x.at }, x);
}

const functions: Record<ActivationName, (site: Site, x: Signal, settings: Activation) => Signal> = {
  crelu: (site, x, { shift, max }) => clip(site, x, shift, max),
  relu: (site, x, { shift, max = LARGEST[x.isFloat ? 'f32' : 'i32'] }) => ({
    ...clip(site, x, shift, max),
    reach: Infinity,
  }),
  screlu(site, x, { clipShift, max, shift = 0 }) {
    const clipped = clip(site, x, clipShift, max);
    return square(site, clipped, shift, productReach(clipped, shift));
  },
  'square-clip': (site, x, { shift, max }) => square(site, x, shift, max),
  pairwise: (site, x, { clipShift, max, shift }) => pairwise(site, clip(site, x, clipShift, max), shift),
  hardswish: hardSwish,
  swiglu(site, x, settings) {
    const { list, key } = site;
    const half = halfOf(site, x);
    const gates = hardSwish(site, list.slice(x, 0, half), settings);
    return pairwise(site, list.concat(key, [gates, list.slice(x, half, half)]));
  },
};

export function activate(site: Site, x: Signal, settings: Activation): Signal {
  const { list, key } = site;
  if (x.isFloat) refuseAny(key, settings, ['shift', 'clipShift', 'multiply'], 'on floats');
  if (!['screlu', 'pairwise'].includes(settings.function))
    refuseAny(key, settings, ['clipShift'], `on ${settings.function}; use "shift"`);
  return list.rescale(key, functions[settings.function](site, x, settings), { multiply: settings.multiply });
}
