// A net that belongs to an engine gets that engine's scale.
import { IgnError } from '@ign-train/base';
import type { Architecture } from '../architecture.js';
import { RELEASES } from '../formula/releases.js';
import type { NnueNet } from '../net.js';
import { CENTIPAWNS, DESCRIBED } from './targets.js';

/** An engine whose scores are among the labels. */
export interface Labeller {
  name: string;
  isBuiltin: boolean;
  /** It printed its net's values as they are: the built-in engine, or one whose normalisation was off. */
  printsValues: boolean;
}

/** `Igel 2.6.0 64 BMI2` and `igel-2.9.0` are of one engine. */
const engineOf = (name: string): string => /[a-z]*/.exec(name.toLowerCase())![0];
const versionOf = (name: string): string => /\d[\d.]*/.exec(name)?.[0] ?? '';

/** Of the labeller's own engine, the release that is itself, or else the next after it, or else the last. */
function targetOf({ name, isBuiltin }: Labeller, loaders: string[]): string | undefined {
  if (isBuiltin) return CENTIPAWNS;
  const own = loaders.filter((target) => engineOf(target) === engineOf(name));
  const isLater = (target: string): boolean =>
    versionOf(target).localeCompare(versionOf(name), 'en', { numeric: true }) >= 0;
  return own.find((target) => RELEASES[target].id?.test(name)) ?? own.find(isLater) ?? own.at(-1);
}

/** `inherited` is the target of the net that the run starts from. */
export function defaultTarget({ name, description }: Architecture, labellers: Labeller[], inherited?: string): string {
  // Such labels are in the net's scale already, and a formula would apply it a second time.
  if (labellers.length > 0 && labellers.every(({ printsValues }) => printsValues)) return CENTIPAWNS;
  if (description.engine) return DESCRIBED;
  if (inherited !== undefined && inherited !== DESCRIBED) return inherited;
  const loaders = Object.keys(RELEASES).filter((target) => RELEASES[target].loads === name);
  if (loaders.length <= 1) return loaders[0] ?? CENTIPAWNS;
  const named = new Set(labellers.flatMap((labeller) => targetOf(labeller, loaders) ?? []));
  if (named.size === 1) return [...named][0];
  throw new IgnError(
    'BAD_PARAMETER',
    `several engines load a ${name} net, each at its own scale, and the data does not say which is yours; ` +
      `give --target ${loaders.join(', ')}, or ${CENTIPAWNS} for the built-in engine`,
  );
}

/** A starting net's weights are not clipped to rule out saturation, as that would spoil it. */
export function weightLimitFor(target: string, { weights }: NnueNet): number | undefined {
  const isWithin = weights.layers
    .slice(0, -1)
    .every((layer) => layer.weights.every((weight) => Math.abs(weight) <= 64));
  return RELEASES[target]?.saturates && !isWithin ? 127 : undefined;
}
