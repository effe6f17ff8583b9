import { readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import {
  formatCount,
  toIgnError,
  type Progress,
  type TaskOptions,
  ARGUMENT,
  forceOption,
  option,
  settle,
  writeOutput,
  type OptionsOf,
} from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import type { Diagnosis } from '@ign-train/core/internal';
import { profileData, type DataProfile, type GameReader } from './data-profile.js';
import { readRun } from './gather.js';
import { isOurPage, renderPage } from './page.js';

export const reportOptions = {
  folders: option.paths('output folders of run, train or match', { ...ARGUMENT, placeholder: '<dir>' }),
  out: option.path('an .html file', {
    unlessGiven: 'report.html in the folder, or comparison.html in the first of several',
  }),
  force: forceOption,
};

export interface ReportOptions extends OptionsOf<typeof reportOptions, 'folders'>, TaskOptions {}

/** What only the games and the model families know. */
export interface Readers {
  openDataSet(folder: string): Promise<DataSet>;
  gameOf(set: DataSet): GameReader;
  /** Of the checkpoint in a training's folder. */
  diagnose(folder: string): Promise<Diagnosis | undefined>;
}

const MAX_DATA_SETS = 8;
const SECONDS_BEFORE_FIRST_PAGE = 1;
const SECONDS_BETWEEN_PAGES = 15;
/** The folder is then another run's, and so is its page. */
const REFUSALS = ['FOLDER_IN_USE', 'OTHER_RUN', 'OTHER_KEY'];

export const reportPath = (folder: string): string => join(folder, 'report.html');

export class Reporter {
  /** The latest data sets, by their digests. */
  private readonly profiles = new Map<string, DataProfile>();

  constructor(private readonly readers: Readers) {}

  async report(paths: string[], given: ReportOptions = {}): Promise<{ report: string }> {
    const { folders, ...options } = await settle(reportOptions, { ...given, folders: paths });
    if (folders.length === 0) throw new IgnError('BAD_ARGUMENT', 'name at least one folder to report on');
    const { out = folders.length > 1 ? join(folders[0], 'comparison.html') : reportPath(folders[0]) } = options;
    if (!/\.html?$/i.test(out)) throw new IgnError('BAD_ARGUMENT', `${out}: the name of a report must end in .html`);
    const page = await this.render(folders, options, { looksInside: true });
    // A folder's own page holds nothing that this one lacks.
    await (options.out || folders.length > 1 ? writeOutput(out, page, options) : refreshPage(out, page, options));
    return { report: out };
  }

  /** Keeps a folder's report up to date while `work` runs there. A page that cannot be written never fails the work. */
  async live<T>(
    folder: string,
    { onProgress, onWarning }: TaskOptions,
    work: (onProgress: (progress: Progress) => void) => Promise<T>,
  ): Promise<T> {
    let writing = Promise.resolve();
    let due = performance.now() + 1000 * SECONDS_BEFORE_FIRST_PAGE;
    const refresh = (status?: string, warn = onWarning): Promise<void> => {
      due = Infinity;
      return (writing = writing.then(async () => {
        const started = performance.now();
        try {
          await refreshPage(reportPath(folder), await this.render([folder], {}, { status }), { onWarning });
        } catch (thrown) {
          const { code, message } = toIgnError(thrown);
          if (code !== 'NOT_A_RUN' && code !== 'FILE_NOT_FOUND') warn?.(`the report was not written: ${message}`);
        }
        // However much there is to show, pages take at most a fiftieth of the time.
        due = performance.now() + Math.max(1000 * SECONDS_BETWEEN_PAGES, 50 * (performance.now() - started));
      }));
    };
    const quietly = (): void => {};
    try {
      const result = await work((progress) => {
        onProgress?.(progress);
        if (performance.now() < due) return;
        const { task, done, total, unit = 'positions' } = progress;
        const count = [done, total ?? []].flat().map(formatCount).join(' of ');
        void refresh(`Under way at ${new Date().toUTCString()}: ${task}, ${count} ${unit}. Reload for more.`, quietly);
      });
      await refresh();
      return result;
    } catch (error) {
      const { code, message } = toIgnError(error);
      await (REFUSALS.includes(code) ? writing : refresh(`Stopped: ${message}`, quietly));
      throw error;
    }
  }

  private async render(
    folders: string[],
    task: TaskOptions,
    { status, looksInside }: { status?: string; looksInside?: boolean },
  ): Promise<string> {
    const leaveOut = (what: string) => (error: unknown) => {
      task.signal?.throwIfAborted();
      task.onWarning?.(`the report leaves out ${what}: ${toIgnError(error).message}`);
      return undefined;
    };
    const runs = await Promise.all(folders.map(readRun));
    for (const training of looksInside ? runs.flatMap((run) => run.trainings) : [])
      training.diagnosis ??= await this.readers.diagnose(training.folder).catch(leaveOut('the inside of a net'));
    const data = new Map<string, DataProfile>();
    for (const folder of [...new Set(runs.flatMap((run) => run.data))].slice(-MAX_DATA_SETS)) {
      const profile = await this.profile(folder, task).catch(leaveOut('a data set'));
      if (profile) data.set(profile.sha256, { ...profile, name: basename(folder) });
    }
    const title = folders.map((folder) => basename(resolve(folder))).join(', ');
    return renderPage({ title, status, runs, data: [...data.values()] });
  }

  private async profile(folder: string, task: TaskOptions): Promise<DataProfile> {
    const { profiles, readers } = this;
    const set = await readers.openDataSet(folder);
    await set.checkSizes();
    const profile = profiles.get(set.sha256) ?? (await profileData(set, readers.gameOf(set), task));
    profiles.delete(set.sha256);
    profiles.set(set.sha256, profile);
    if (profiles.size > MAX_DATA_SETS) profiles.delete(profiles.keys().next().value!);
    return profile;
  }
}

/** Replaces a page of ours, and keeps any other file of that name. */
async function refreshPage(path: string, page: string, { force, onWarning }: ReportOptions): Promise<void> {
  const isOurs = isOurPage(await readFile(path, 'utf8').catch(() => ''));
  await writeOutput(path, page, { force: force || isOurs, onWarning });
}
