import { IgnError } from '@ign-train/base';
import { readLimited, sha256 } from '@ign-train/base/internal';
import { findManifest } from '@ign-train/provenance';
import { trainingStatement } from '@ign-train/provenance/internal';
import type { ModelFamily, NetFile } from './family.js';

const MAX_NET_BYTES = 1 << 30;

export interface LoadedNet {
  family: ModelFamily;
  net: NetFile;
  sha256: string;
  bytes: number;
}

/** Reads a net of any of these families. A file without a header gets its architecture from `arch` or its manifest. */
export async function loadNet(families: readonly ModelFamily[], path: string, arch?: string): Promise<LoadedNet> {
  const bytes = await readLimited(path, MAX_NET_BYTES);
  async function read(hint?: string): Promise<LoadedNet | undefined> {
    for (const family of families) {
      const net = await family.readNet(bytes, path, hint && family.owns(hint) ? hint : undefined);
      if (net) return { family, net, sha256: sha256(bytes), bytes: bytes.length };
    }
  }
  async function recordedArch(): Promise<string | undefined> {
    const manifest = await findManifest(path);
    return manifest && trainingStatement(manifest)?.predicate.architecture;
  }
  const loaded = (await read(arch)) ?? (await read(await recordedArch()));
  if (loaded) return loaded;
  const found = bytes.length ? `${bytes.length} bytes that begin with ${bytes.toString('hex', 0, 8)}` : 'an empty file';
  throw new IgnError('BAD_NET', `${path}: not a net of a known format (${found}); one in bullet's layout needs --arch`);
}
