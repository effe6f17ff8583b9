// From a name or a description to an architecture. A description's name ends in the start of its digest.
import { IgnError } from '@ign-train/base';
import type { Problem } from '@ign-train/base/internal';
import type { ArchSpec, StoredArchitecture } from '@ign-train/core/internal';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Architecture } from './architecture.js';
import { resolve } from './description/resolve.js';
import type { NetDescription } from './description/types.js';
import { versionOf } from './description/version.js';
import { builtInMeanings, expandPreset, expandStoredName, namesakes } from './presets/names.js';

export const isDescriptionFile = (arch: string): boolean => /\.(ya?ml|json)$/i.test(arch);
export const isDescribedName = (arch: string): boolean => /@[0-9a-f]{8}$/.test(arch);

function digestOf(description: NetDescription): string {
  const sorted = (_: string, value: unknown): unknown =>
    value instanceof Object && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(description, sorted))));
}

/** For a description that fits the schema. A preset's own keeps the preset's name. */
export function architectureOf(given: NetDescription): Architecture {
  const version = versionOf(given);
  const description: NetDescription = JSON.parse(JSON.stringify({ version, ...given, $schema: undefined }));
  const digest = digestOf(description);
  const isPreset = namesakes(description).some((preset) => digestOf(preset) === digest);
  const { name = 'net' } = description;
  return resolve(isPreset ? name : `${name}@${digest.slice(0, 8)}`, description);
}

/** Takes a preset's name, or a description that has been checked. */
export function parseArchitecture(arch: ArchSpec): Architecture {
  return architectureOf(typeof arch === 'string' ? expandPreset(arch) : (arch as NetDescription));
}

/** `check` is that of the descriptions' schema. `place` is for messages. */
export function checkedArchitecture(
  description: NetDescription,
  check: (value: unknown) => Problem | undefined,
  place = "the net's description",
): Architecture {
  try {
    const problem = check(description);
    if (problem) throw new IgnError('BAD_ARCHITECTURE', problem.message);
    return architectureOf(description);
  } catch (error) {
    throw error instanceof IgnError ? new IgnError(error.code, `${place}: ${error.message}`) : error;
  }
}

/** What a plan stores: the name, and the description unless the name says it all. */
export function storedForm({ name, description }: Architecture): StoredArchitecture {
  const isImplied = builtInMeanings(name).some((meaning) => digestOf(meaning) === digestOf(description));
  return isImplied ? { arch: name } : { arch: name, description: { ...description } };
}

/** The inverse of `storedForm`. */
export function architectureOfPlan({ arch, description }: { arch: string; description?: object }): Architecture {
  return architectureOf((description as NetDescription | undefined) ?? expandStoredName(arch));
}
