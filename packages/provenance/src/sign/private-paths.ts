// A manifest and an index are published, and a path tells of a machine and its user.
import { join } from 'node:path';
import { readLimited, writeAtomic } from '@ign-train/base/internal';
import { requirePlainFile } from './read.js';

const PLACES_FILE = 'places.json';
const MAX_PLACES_BYTES = 16 << 20;

/** From a root, a drive, a server or a home folder, and on through the words that have a separator. */
const ABSOLUTE_PATH =
  /(?<=^|[\s"'=,;:])(?:~?\/(?!\/)|[a-z]:[\\/](?!\/)|\\\\)[^\s"',;]+(?: (?![\\/~])[^\s"',;=]*[\\/][^\s"',;]*)*/gi;

export const withoutPaths = (text: string): string => text.replace(ABSOLUTE_PATH, '(path)');

/** The way from a data set's folder to each file that lies outside it, by digest. It is not signed, and not packed. */
export async function readPlaces(folder: string): Promise<Map<string, string>> {
  try {
    await requirePlainFile(join(folder, PLACES_FILE));
    const places = JSON.parse((await readLimited(join(folder, PLACES_FILE), MAX_PLACES_BYTES)).toString());
    return new Map(Object.entries(places).map(([sha256, path]) => [sha256, String(path)]));
  } catch {
    // The files are then looked for under their names, and found missing.
    return new Map();
  }
}

export function writePlaces(folder: string, places: Map<string, string>): Promise<void> {
  return writeAtomic(join(folder, PLACES_FILE), `${JSON.stringify(Object.fromEntries(places), null, 1)}\n`);
}
