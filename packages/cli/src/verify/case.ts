// What a check works from. It gets the author's files only through here: under names of ours, in a folder of ours, and
// beside the lineage's own statements. So no name, link or manifest in the submission has a say in a replay.
import { constants, existsSync } from 'node:fs';
import { copyFile, link, mkdir, mkdtemp, rename, symlink } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { TaskOptions } from '@ign-train/base/internal';
import type { DataSet } from '@ign-train/core';
import type { Manifest, Policy } from '@ign-train/provenance';
import {
  type Link,
  type Statement,
  FalseClaim,
  fileLabel,
  parseIndex,
  readIndexBytes,
  Unproved,
  writeLineageOf,
} from '@ign-train/provenance/internal';
import { openDataSet } from '../data/games.js';
import type { FreeChoices } from './choice.js';
import type { VerifyOptions } from './options.js';
import type { AtHand } from './search.js';

/** What the verifier asks for. It is plain data, and its paths are absolute. */
export interface Brief extends Pick<VerifyOptions, 'options' | 'genfensArgs' | 'timeout' | 'device'> {
  net: string;
  /** The id of the statement that the policy accepted. */
  head: string;
  roots: string[];
  policy: Policy;
  engines: { path: string; sha256: string }[];
  seed: number;
  games: number;
  forgery: number;
  threads: number;
  isTimed: boolean;
  /** In bytes, if the verifier gave one. */
  memoryLimit?: number;
  scratch: string;
}

/** What checks leave for later ones. It is plain data, and outlasts a child process that is killed. */
export interface Knowledge extends AtHand {
  /** The folders of the data sets whose every file is as signed. This and the next two go by statement. */
  intact: Map<string, string>;
  /** The rows that must be replayed, since training was found to read them. */
  rows: Map<string, number[]>;
  /** The data sets of which some games were not replayed. */
  sampled: Set<string>;
  /** That false rows of the given share would be among those, in the run where it is least. */
  chance?: number;
  freeChoices?: FreeChoices;
}

export const noKnowledge = (): Knowledge => ({
  sets: new Map(),
  files: new Map(),
  indexes: new Map(),
  intact: new Map(),
  rows: new Map(),
  sampled: new Set(),
});

/** A stranger's name for a file, with nothing in it that an engine or a system could read as more than a name. */
export const safeName = (name: string): string => name.replace(/[^\w.-]|^[.-]|\.$/g, '_').slice(-100) || '_';

/** On Windows a symbolic link takes a privilege. */
const refer = (from: string, to: string): Promise<void> =>
  process.platform === 'win32' ? link(from, to).catch(() => copyFile(from, to)) : symlink(from, to);

export class Case {
  constructor(
    readonly manifest: Manifest,
    readonly brief: Brief,
    readonly known: Knowledge,
    readonly task: TaskOptions,
  ) {}

  newFolder(): Promise<string> {
    return mkdtemp(join(this.brief.scratch, 'work-'));
  }

  /** The policy has seen to it that every edge to a data set has a statement. */
  statementOf({ statement }: Link): Statement<'data-set'> {
    return this.manifest.statements.get(statement!) as Statement<'data-set'>;
  }

  has({ id }: Statement): boolean {
    return this.known.intact.has(id);
  }

  async dataSet(statement: Statement<'data-set'>): Promise<DataSet> {
    const source = this.known.intact.get(statement.id);
    if (!source) throw new Unproved('input', `the data set ${fileLabel(statement)} is not among the data given`);
    const place = await this.#staged(statement.id, async (folder) => {
      const inner = join(folder, safeName(statement.name));
      await mkdir(inner);
      await copyFile(join(source, 'index.json'), join(inner, 'index.json'));
      const files = parseIndex(await readIndexBytes(inner))!.files.filter(({ external }) => external !== true);
      for (const file of new Set(files.map(({ file }) => file))) {
        await mkdir(dirname(join(inner, file)), { recursive: true });
        await refer(join(source, file), join(inner, file));
      }
      await writeLineageOf(inner, statement, this.manifest);
    });
    const dataSet = await openDataSet(join(place, safeName(statement.name)));
    if (dataSet.sha256 !== statement.sha256) throw new FalseClaim('its index changed while in use');
    if (dataSet.index.attachments?.some((entry) => 'external' in entry))
      throw new FalseClaim('its index has records that lie outside it');
    return dataSet.withFilesAt(this.known.files);
  }

  /** The path of a copy of a net or a book, if it is at hand. A net's `statement` says how to read it. */
  async file({ sha256 = '', statement }: Partial<Link>, name?: string): Promise<string | undefined> {
    const source = sha256 === this.manifest.sha256 ? this.brief.net : this.known.files.get(sha256);
    if (!source) return undefined;
    const ours = safeName(name ?? basename(source));
    const place = await this.#staged(`${statement ?? sha256}-${ours}`, async (folder) => {
      await copyFile(source, join(folder, ours), constants.COPYFILE_FICLONE);
      if (statement) await writeLineageOf(join(folder, ours), this.manifest.statements.get(statement)!, this.manifest);
    });
    return join(place, ours);
  }

  /** A folder that is filled once, and is whole or absent even if the process is killed. */
  async #staged(key: string, fill: (folder: string) => Promise<void>): Promise<string> {
    const place = join(this.brief.scratch, key);
    if (existsSync(place)) return place;
    const folder = await this.newFolder();
    await fill(folder);
    await rename(folder, place);
    return place;
  }
}
