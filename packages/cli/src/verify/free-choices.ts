// Whatever a replay takes from the author untested could carry foreign knowledge, but no more than its compressed size.
// Capping that bounds the routes that nobody has thought of. So a field counts unless it is known to reach no replay.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { constants, createBrotliCompress } from 'node:zlib';
import type { Source } from '@ign-train/provenance';
import {
  type Statement,
  dataSetsOf,
  edgesOf,
  fileLabel,
  gamesKey,
  statementLabel,
  walk,
} from '@ign-train/provenance/internal';
import type { Case } from './case.js';
import type { Choice } from './choice.js';
import type { Check, Gap } from './findings.js';

/** One run takes about 500 bytes, a described net up to 600 more, and each further generation a few dozen. */
const USUAL_LIMIT = 2048;
const LISTED = 5;
/** Larger inputs are compressed quickly, which can only overstate them. */
const MAX_THOROUGH_BYTES = 256 << 10;
/** A data set is cut into blocks of many more rows. Where the cuts lie decides the order of training. */
const ROWS_FOR_A_FREE_CUT = 1024;
const FREE_CUTS = 8;
const BYTES_OF_A_CUT = 2;

/** These are tested, or only tell about the work. Edges count by their shape alone. */
const IDLE_IN_STEPS = ['signer', 'hardware', 'resumed', 'workers', 'evidence', 'games', 'sources', 'parents'];
const IDLE_IN_RUNS = [
  'generation',
  'toolkit',
  'losses',
  'checkpoints',
  'match',
  'training',
  'validation',
  'startingWeights',
];
const IDLE_IN_SOURCES = ['evidence', 'grades', 'deterministic', 'games', 'positions', 'book'];
const IDLE_IN_FILTERS = ['skipped', 'lopsidedOpenings', 'failedGames'];

const without = (value: object | undefined, names: string[]): object | undefined =>
  value && Object.fromEntries(Object.entries(value).filter(([name]) => !names.includes(name)));

const choicesOfSource = (source: Source): object => ({
  ...without(source, IDLE_IN_SOURCES),
  engine: without(source.engine, ['sha256']),
  teacher: without(source.teacher, ['evidence', 'name', 'sha256', 'statement']),
  genfens: without(source.genfens, ['sha256']),
  filters: without(source.filters, IDLE_IN_FILTERS),
});

/** What a statement leaves to its author, by kind. One that is only declared is not replayed, and has none. */
function choicesOf(statement: Statement): Record<string, unknown> {
  const step = without(statement.predicate, IDLE_IN_STEPS)!;
  if (statement.kind === 'net') {
    const { evidence, description } = statement.predicate;
    return evidence === 'measured' ? { parameters: without(step, [...IDLE_IN_RUNS, 'description']), description } : {};
  }
  // An order of neurons changes no value of a net, and a list that is no order is refused.
  if (statement.kind === 'conversion') return { settings: without(statement.predicate.parameters, ['order']) };
  if (statement.kind !== 'data-set') return {};
  const sources = statement.predicate.sources.filter(
    ({ evidence, generator }) => evidence === 'measured' && !generator,
  );
  return sources.length > 0
    ? { 'options and settings': [step, sources.map(choicesOfSource)] }
    : { 'SQL and settings': step };
}

async function compressedSize(input: Readable, bytes: number): Promise<number> {
  const quality = bytes <= MAX_THOROUGH_BYTES ? constants.BROTLI_MAX_QUALITY : 2;
  let size = 0;
  const packer = createBrotliCompress({ params: { [constants.BROTLI_PARAM_QUALITY]: quality } });
  for await (const part of input.on('error', (error) => packer.destroy(error)).pipe(packer)) size += part.length;
  return size;
}

const sizeOfText = (text: string): Promise<number> => compressedSize(Readable.from([text]), text.length);

/** Statements are compressed together, so a generation that repeats the one before costs little. */
async function statedChoices({ manifest }: Case): Promise<{ bytes: number; choices: Choice[] }> {
  const finished = walk(manifest).filter(({ role }) => role !== 'earlier-stretch');
  const statements = [...new Set(finished.map(({ statement }) => statement))];
  const places = new Map(statements.map(({ id }, place) => [id, place]));
  const shapes = statements.map((statement, place) =>
    edgesOf(statement).flatMap(({ link }) => (places.has(link.statement!) ? places.get(link.statement!)! - place : [])),
  );
  const texts = statements.flatMap((statement) =>
    Object.entries(choicesOf(statement))
      .filter(([, value]) => value !== undefined)
      .map(([what, value]) => ({ subject: statementLabel(statement), what, text: JSON.stringify(value) })),
  );
  const bytes = await sizeOfText([JSON.stringify(shapes), ...texts.map(({ text }) => text)].join('\n'));
  const choices = [];
  for (const { subject, what, text } of texts.sort((a, b) => b.text.length - a.text.length).slice(0, 10 * LISTED))
    choices.push({ subject, what, bytes: await sizeOfText(text) });
  return { bytes, choices };
}

/** What lies in files: books that the policy does not list, the games that were removed, and needless cuts. */
async function choicesInFiles(found: Case): Promise<Choice[]> {
  const { manifest, known, brief } = found;
  const choices: Choice[] = [];
  const free = new Set(brief.policy.allowedBooks);
  for (const { statement } of dataSetsOf(manifest)) {
    const { sources, positions, games = 0 } = statement.predicate;
    const subject = statementLabel(statement);
    for (const { book } of sources) {
      const path = book && !free.has(book.sha256) && known.files.get(book.sha256);
      if (!path) continue;
      free.add(book.sha256);
      const bytes = await compressedSize(createReadStream(path), (await stat(path)).size);
      choices.push({ subject, what: `opening book ${fileLabel(book)}`, bytes });
    }
    // The audit finds any more than these.
    const removed = Math.max(0, Number(sources[0]?.filters?.failedGames) || 0);
    // An upper bound on the bits that choose so many among the games.
    const bits = removed && removed * Math.log2((Math.E * Math.max(games, removed)) / removed);
    choices.push({ subject, what: `${removed} removed games`, bytes: Math.ceil(bits / 8) });
    const isReplayed = sources.every(({ evidence }) => evidence === 'measured') && found.has(statement);
    const blocks = isReplayed ? (await found.dataSet(statement)).blocks.length : 0;
    const cuts = Math.ceil(blocks - FREE_CUTS - positions / ROWS_FOR_A_FREE_CUT);
    choices.push({ subject, what: 'cuts between blocks', bytes: BYTES_OF_A_CUT * cuts });
  }
  return choices.filter(({ bytes }) => bytes > 0);
}

/** Copies of one game under several units are a palette of labels, from which a sample could pick any. */
function gapsOfUnits({ manifest }: Case): Gap[] {
  const units = new Map<string, unknown>();
  for (const { statement } of dataSetsOf(manifest)) {
    const key = gamesKey(statement);
    const unit = statement.predicate.sources[0]?.scoreUnit;
    const reason = `${statementLabel(statement)} holds the games of another set under another score unit`;
    if (units.has(key) && units.get(key) !== unit) return [{ why: 'free choices', reason }];
    units.set(key, unit);
  }
  return [];
}

export const choicesAreFew: Check = {
  name: 'choices',
  comesFirst: true,
  subjects: ({ head }) => [head],
  async test(head, found) {
    const { policy, net } = found.brief;
    const stated = await statedChoices(found);
    const inFiles = await choicesInFiles(found);
    const bytes = inFiles.reduce((sum, choice) => sum + choice.bytes, stated.bytes);
    const limit = policy.maxFreeChoices ?? USUAL_LIMIT;
    const largest = [...stated.choices, ...inFiles].sort((a, b) => b.bytes - a.bytes).slice(0, LISTED);
    const netBytes = head.kind === 'data-set' ? undefined : (await stat(net)).size;
    found.known.freeChoices = { bytes, limit, netBytes, largest };
    const reason =
      `the author's free choices take ${bytes} bytes, over the limit of ${limit}, and could carry foreign knowledge; ` +
      'a policy can list a book in allowedBooks, or raise maxFreeChoices';
    return { gaps: [...(bytes > limit ? [{ why: 'free choices' as const, reason }] : []), ...gapsOfUnits(found)] };
  },
};
