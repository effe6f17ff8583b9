import { existsSync, statSync } from 'node:fs';
import { sha256File } from '@ign-train/base/internal';
import { isDataSet, importRecord, type GameData, type ReadOptions } from '@ign-train/core/internal';
import { manifestPath } from '@ign-train/provenance/internal';
import { openDataSet } from './games.js';

type Imported = Awaited<ReturnType<GameData['importFiles']>>;

/** The rows that this very import wrote before it was killed, if they are whole and lack only their manifest. */
export async function unsignedImport(
  paths: string[],
  out: string,
  options: ReadOptions,
): Promise<Imported | undefined> {
  if (!isDataSet(out) || existsSync(manifestPath(out)) || !paths.every((path) => statSync(path).isFile()))
    return undefined;
  const dataSet = await openDataSet(out);
  const kept = dataSet.index.details?.imported as Omit<Imported, 'index'> | undefined;
  if (kept?.files?.length !== paths.length) return undefined;
  const files = [];
  for (const [number, path] of paths.entries())
    files.push({ ...kept.files[number], path, sha256: await sha256File(path, options.signal) });
  const imported = { index: dataSet.index, files, origin: kept.origin };
  const maySkip = options.skipBad || files.every(({ skipped }) => !skipped);
  if (!maySkip || JSON.stringify(importRecord(imported, options)) !== JSON.stringify(kept)) return undefined;
  await dataSet.verify(options);
  return imported;
}
