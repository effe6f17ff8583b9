// From a name, a file or a description to an architecture. A description's name ends in the start of its digest.
import { IgnError } from '@ign-train/base';
import { readDocument, sha256, validator } from '@ign-train/base/internal';
import type { ArchSpec, StoredArchitecture } from '@ign-train/core';
import type { Architecture } from './architecture.js';
import { resolve } from './description/resolve.js';
import { descriptionSchema } from './description/schema.js';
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
  return sha256(JSON.stringify(description, sorted));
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

/** Takes a preset's name, the path of a YAML or JSON description, or the description itself. */
export async function loadArchitecture(arch: string | NetDescription): Promise<Architecture> {
  if (typeof arch === 'string' && !isDescriptionFile(arch)) return parseArchitecture(arch);
  const place = typeof arch === 'string' ? arch : "the net's description";
  const description = typeof arch === 'string' ? await readDocument<NetDescription>(arch, descriptionSchema) : arch;
  try {
    const problem = (await validator(descriptionSchema))(description);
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

/** A stored description is a stranger's, so it is checked like one that was typed, and must be the one that is named. */
export async function resolveArchitecture(arch: ArchSpec, stored?: object | null): Promise<StoredArchitecture> {
  if (stored === null) return { arch: architectureOfPlan({ arch: arch as string }).name };
  const architecture = await loadArchitecture((stored ?? arch) as string | NetDescription);
  if (stored && architecture.name !== arch)
    throw new IgnError('BAD_ARCHITECTURE', `the description stored for ${arch} is that of ${architecture.name}`);
  return storedForm(architecture);
}
