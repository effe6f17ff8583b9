// Generations that were trained before the toolkit. All of it is declared, and every report says so.
import { dirname, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import {
  count,
  digest,
  listOf,
  openObject,
  published,
  readDocument,
  record,
  sha256,
  text,
} from '@ign-train/base/internal';
import type { Signing } from './keys.js';
import type { Manifest } from './manifest.js';
import { digestArtifact, findManifest, manifestPath, readArtifact, type Artifact } from './read.js';
import { evaluation } from './statement-schema.js';
import type { DeclaredGeneration, HistoryPredicate, Settings, Source, Teacher } from './statements.js';
import { tableRow } from '../publish/table.js';
import { assemble, describeDataSet, describeNet, makeStatement, saveManifest, type WrittenManifest } from './write.js';

export const HISTORY_OPERATION = 'declared in a history';

interface DeclaredData extends Pick<Source, 'positions' | 'depth' | 'nodes' | 'evaluation'> {
  engine: string;
  teacher?: string;
}

/** A generation whose net is still at hand. It gets a manifest, so that later work can build on it. */
interface GenerationWithFile {
  generation: string;
  architecture: string;
  file: string;
  from?: string;
  data: DeclaredData[];
  validation?: DeclaredData[];
  parameters?: Settings;
}

interface HistoryDocument extends Pick<HistoryPredicate, 'declaredFrom' | 'notGiven'> {
  game?: string;
  generations: (DeclaredGeneration | GenerationWithFile)[];
}

const data = listOf(
  record({ engine: text, positions: count }, { depth: count, nodes: count, evaluation, teacher: text }),
  {
    minItems: 1,
  },
);

export const historySchema = published(
  'urn:ign-train:history-file:v1',
  'Generations that were trained before ign-train',
  record(
    {
      declaredFrom: text,
      generations: listOf(
        {
          if: { type: 'object', required: ['file'] },
          then: record(
            { generation: text, architecture: text, file: text, data },
            { from: text, validation: data, parameters: openObject },
          ),
          else: record(
            { generation: text, architecture: text, source: text, quantity: text, dataType: text, net: text },
            { sha256: digest, parameters: openObject },
          ),
        },
        { minItems: 1 },
      ),
    },
    { $schema: text, version: { const: 1 }, game: text, notGiven: listOf(text) },
  ),
);

interface History {
  predicate: HistoryPredicate;
  /** By the path of the net. */
  nets: Map<string, Manifest>;
}

export async function readHistory(path: string, signing: Signing = {}): Promise<History> {
  const {
    declaredFrom,
    notGiven,
    game = 'chess',
    generations,
  } = await readDocument<HistoryDocument>(path, historySchema);
  const history: History = { predicate: { declaredFrom, notGiven, generations: [] }, nets: new Map() };
  const locate = (file: string): string => resolve(dirname(path), file);
  const netAt = async (file: string): Promise<Artifact> => history.nets.get(locate(file)) ?? readArtifact(locate(file));

  async function dataSet(name: string, { engine, teacher: file, ...facts }: DeclaredData): Promise<Manifest> {
    const teachers = file ? [await netAt(file)] : [];
    const [teacher] = teachers.map(({ name, sha256 }): Teacher => ({ name, sha256, evidence: 'declared' }));
    const sources: Source[] = [{ evidence: 'declared', engine: { name: engine }, teacher, ...facts }];
    // The data itself may be long gone, so the digest is that of what is said about it.
    const subject = { name, sha256: sha256(JSON.stringify([name, sources])) };
    return describeDataSet(
      subject,
      { game, positions: facts.positions, sources, teachers, derivation: { operation: HISTORY_OPERATION } },
      signing,
    );
  }

  for (const entry of generations) {
    if (history.predicate.generations.some(({ generation }) => generation === entry.generation)) {
      throw new IgnError('BAD_DOCUMENT', `${path}: the generation ${entry.generation} appears twice`);
    }
    if (!('file' in entry)) {
      history.predicate.generations.push(entry);
      continue;
    }
    const { generation, architecture, parameters = {} } = entry;
    const dataSets = (use: string, list: DeclaredData[] = []): Promise<Manifest[]> =>
      Promise.all(list.map((item, i) => dataSet(`${generation} ${use} ${i + 1}`, item)));
    const net = describeNet(
      (await digestArtifact(locate(entry.file))).sha256,
      {
        evidence: 'declared',
        generation,
        architecture,
        training: await dataSets('data', entry.data),
        validation: await dataSets('validation', entry.validation),
        startingWeights: entry.from ? await netAt(entry.from) : undefined,
        parameters,
      },
      signing,
    );
    history.nets.set(locate(entry.file), net);
    history.predicate.generations.push({ ...tableRow(net), sha256: net.sha256, parameters });
  }
  return history;
}

function isFromHistory({ head, statements }: Manifest): boolean {
  const data = head.kind === 'net' && head.predicate.evidence === 'declared' && head.predicate.training[0];
  const statement = data ? statements.get(data.statement ?? '') : undefined;
  return statement?.kind === 'data-set' && statement.predicate.derivation?.operation === HISTORY_OPERATION;
}

/** Signs a history file, and gives a declared manifest to each net file that it lists. */
export async function declareHistory(
  path: string,
  signing: Signing = {},
): Promise<{ history: WrittenManifest; nets: WrittenManifest[] }> {
  const { predicate, nets } = await readHistory(path, signing);
  for (const file of nets.keys()) {
    const existing = await findManifest(file);
    if (existing && !isFromHistory(existing)) {
      throw new IgnError(
        'ALREADY_EXISTS',
        `${file} has a manifest of its training, which a declaration must not replace`,
      );
    }
  }
  const written: WrittenManifest[] = [];
  for (const [file, manifest] of nets) written.push(await saveManifest(manifestPath(file), manifest, signing));
  const head = makeStatement('history', [await digestArtifact(path)], predicate, signing);
  return { history: await saveManifest(manifestPath(path), assemble(head, [], signing), signing), nets: written };
}
