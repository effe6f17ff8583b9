import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readCheckpoint, type Diagnosis } from '@ign-train/core/internal';
import { type ReportOptions, Reporter } from './report.js';
import { gameOf, openDataSet } from '../data/games.js';
import { familyOf } from '../train/families.js';

async function diagnose(folder: string): Promise<Diagnosis | undefined> {
  const path = join(folder, 'checkpoint.ckpt');
  if (!existsSync(path)) return undefined;
  const { plan: parameters, state, validation, progress } = await readCheckpoint(path);
  const family = familyOf(parameters.arch);
  if (!family.diagnose) return undefined;
  const { bytes } = await family.createModel({ parameters, threads: 1, state }).export(new Uint32Array());
  const net = (await family.readNet(bytes, path, parameters.description ?? parameters.arch))!;
  return family.diagnose({ net, parameters, validation, positionsSeen: progress?.positions ?? 0 });
}

export const reporter = new Reporter({ openDataSet, gameOf, diagnose });

/** Writes one self-contained HTML page about the output folders of `run`, `train` or `match`. */
export function report(folders: string[], options: ReportOptions = {}): Promise<{ report: string }> {
  return reporter.report(folders, options);
}
