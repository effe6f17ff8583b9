import { IgnError } from '@ign-train/base';
import { readDocument, validator } from '@ign-train/base/internal';
import type { ArchSpec, StoredArchitecture } from '@ign-train/core/internal';
import type { Architecture } from './architecture.js';
import { descriptionSchema } from './description/schema.js';
import type { NetDescription } from './description/types.js';
import { architectureOfPlan, checkedArchitecture, isDescriptionFile, parseArchitecture, storedForm } from './named.js';

/** Takes a preset's name, the path of a YAML or JSON description, or the description itself. */
export async function loadArchitecture(arch: string | NetDescription): Promise<Architecture> {
  if (typeof arch !== 'string') return checkedArchitecture(arch, validator(descriptionSchema));
  if (!isDescriptionFile(arch)) return parseArchitecture(arch);
  return checkedArchitecture(await readDocument(arch, descriptionSchema), validator(descriptionSchema), arch);
}

/** A stored description is a stranger's, so it is checked like one that was typed, and must be the one that is named. */
export async function resolveArchitecture(arch: ArchSpec, stored?: object | null): Promise<StoredArchitecture> {
  if (stored === null) return { arch: architectureOfPlan({ arch: arch as string }).name };
  const architecture = await loadArchitecture((stored ?? arch) as string | NetDescription);
  if (stored && architecture.name !== arch)
    throw new IgnError('BAD_ARCHITECTURE', `the description stored for ${arch} is that of ${architecture.name}`);
  return storedForm(architecture);
}
