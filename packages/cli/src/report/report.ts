import { rm } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { formatCount, IgnError, toIgnError, type Progress, type TaskOptions } from '@ign-train/base';
import { settle, writeAtomic, type OptionsOf } from '@ign-train/base/internal';
import { openDataSet } from '../data/games.js';
import { reportOptions } from '../options/project.js';
import { profileData, type DataProfile } from './data-profile.js';
import { readRun, verdictPath } from './gather.js';
import { renderPage } from './page.js';

export interface ReportOptions extends OptionsOf<typeof reportOptions, 'folders'>, TaskOptions {}

const MAX_DATA_SETS = 8;
const SECONDS_BETWEEN_PAGES = 15;

export const reportPath = (folder: string): string => join(folder, 'report.html');

/** `profiles` remembers data sets by their digests, from one page to the next. */
async function writePage(
  folders: string[],
  out: string,
  task: TaskOptions,
  { status, profiles = new Map() }: { status?: string; profiles?: Map<string, DataProfile> } = {},
): Promise<void> {
  const runs = await Promise.all(folders.map(readRun));
  const dataFolders = [...new Set(runs.flatMap((run) => run.data))].slice(-MAX_DATA_SETS);
  const data = new Set<DataProfile>();
  for (const folder of dataFolders) {
    try {
      const set = await openDataSet(folder);
      if (!profiles.has(set.sha256)) profiles.set(set.sha256, await profileData(set, task));
      data.add(profiles.get(set.sha256)!);
    } catch (error) {
      task.signal?.throwIfAborted();
      task.onWarning?.(`the report leaves out a data set: ${toIgnError(error).message}`);
    }
  }
  const title = folders.map((folder) => basename(resolve(folder))).join(', ');
  await writeAtomic(out, renderPage({ title, status, runs, data: [...data] }));
}

/** Writes one self-contained HTML page about the output folders of `run` or `train`. */
export async function report(paths: string[], given: ReportOptions = {}): Promise<{ report: string }> {
  const { folders, ...options } = await settle(reportOptions, { ...given, folders: paths });
  if (folders.length === 0) throw new IgnError('BAD_ARGUMENT', 'name at least one folder to report on');
  const { out = folders.length > 1 ? join(folders[0], 'comparison.html') : reportPath(folders[0]) } = options;
  if (!/\.html?$/i.test(out)) throw new IgnError('BAD_ARGUMENT', `${out}: the name of a report must end in .html`);
  await writePage(folders, out, options);
  return { report: out };
}

/** Keeps a folder's report up to date while `work` runs there. A page that cannot be written never fails the work. */
export async function withLiveReport<T>(
  folder: string,
  { onProgress, onWarning }: TaskOptions,
  work: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const profiles = new Map<string, DataProfile>();
  let writing = Promise.resolve();
  let due = 0;
  function refresh(status?: string): Promise<void> {
    due = Infinity;
    return (writing = writing.then(async () => {
      const started = performance.now();
      await writePage([folder], reportPath(folder), {}, { status, profiles }).catch((thrown) => {
        const { code, message } = toIgnError(thrown);
        if (code !== 'NOT_A_RUN') onWarning?.(`the report was not written: ${message}`);
      });
      // However much there is to show, pages take at most a fiftieth of the time.
      due = performance.now() + Math.max(1000 * SECONDS_BETWEEN_PAGES, 50 * (performance.now() - started));
    }));
  }

  await rm(verdictPath(folder), { force: true });
  let status: string | undefined;
  try {
    return await work((progress) => {
      onProgress?.(progress);
      if (performance.now() < due) return;
      const { task, done, total, unit = 'positions' } = progress;
      const count = [done, total ?? []].flat().map(formatCount).join(' of ');
      void refresh(`Under way at ${new Date().toUTCString()}: ${task}, ${count} ${unit}. Reload for more.`);
    });
  } catch (error) {
    status = `Stopped: ${toIgnError(error).message}`;
    throw error;
  } finally {
    await refresh(status);
  }
}
