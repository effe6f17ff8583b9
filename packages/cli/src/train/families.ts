import { IgnError } from '@ign-train/base';
import { didYouMean } from '@ign-train/base/internal';
import type { ModelFamily } from '@ign-train/core';
import { type ArchSpec, type ParameterSchemas, ownsSpec } from '@ign-train/core/internal';
import { fmFamily } from '@ign-train/fm/internal';
import { loadArchitecture } from '@ign-train/nnue';
import { nnueFamily, isDescriptionFile } from '@ign-train/nnue/internal';
import { zeroFamily } from '@ign-train/zero/internal';

export const families: readonly ModelFamily[] = [nnueFamily, fmFamily, zeroFamily];

export const knownArchitectures: readonly string[] = families.flatMap((family) => family.architectures);

/** The parameters of all families. Where two share a name they share its type, and the first describes it. */
export const familySchemas: ParameterSchemas = Object.assign(
  {},
  ...families.flatMap((family, i) => [family, ...families.slice(0, i)]).map((family) => family.parameterSchemas),
);

export function familyOf(arch: ArchSpec): ModelFamily {
  const family = families.find((candidate) => ownsSpec(candidate, arch));
  if (family) return family;
  const hint =
    didYouMean(String(arch), knownArchitectures) ||
    `; try a description's .yaml file, or one of ${knownArchitectures.join(', ')}`;
  throw new IgnError('BAD_ARCHITECTURE', `unknown architecture "${arch}"${hint}`);
}

/** What manifests and people call it. */
export async function archName(arch: ArchSpec): Promise<string> {
  const isDescribed = typeof arch !== 'string' || isDescriptionFile(arch);
  return isDescribed ? (await nnueFamily.resolve!(arch)).arch : arch;
}

/** What a manifest stores for a description's file. Any other text is only a name, and gives nothing. */
export async function describedBy(
  arch = '',
): Promise<{ architecture?: string; description?: Record<string, unknown> }> {
  if (!isDescriptionFile(arch)) return {};
  const { name, description } = await loadArchitecture(arch);
  return { architecture: name, description: { ...description } };
}
