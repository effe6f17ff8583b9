// What an engine answered for one batch. A journal keeps it and a worker sends it, and the rows follow from it: they
// are labelled once more, by a player that only repeats these answers, and so pass the same checks as local ones.
import { IgnError } from '@ign-train/base';
import { sha256 } from '@ign-train/base/internal';
import type { Block } from '@ign-train/core/internal';
import type { Game } from '../game.js';
import type { Player, SearchResult } from '../player.js';
import { parseScore, storedScore, type StoredScore } from '../record.js';
import { relabelBatch, type Counts, type Labelling } from '../relabel.js';

export interface Transcript {
  batch: number;
  /** The digest of the positions that were asked about. */
  asked: string;
  moves: (string | null)[];
  scores: StoredScore[];
  strayed: number;
}

export interface LabelledBatch {
  record: Transcript;
  block: Block;
  counts: Counts;
}

/** Labels a batch as `relabelBatch` does, and writes down what the player said. */
export async function transcribe(
  game: Game,
  batch: Block,
  number: number,
  player: Player,
  labelling: Labelling,
): Promise<LabelledBatch> {
  const questions: string[] = [];
  const moves: Transcript['moves'] = [];
  const scores: StoredScore[] = [];
  const listen = (question: string, answer: SearchResult): void => {
    questions.push(question);
    moves.push(answer.move ?? null);
    scores.push(storedScore(answer.score));
  };
  const { block, counts } = await relabelBatch(game, batch, number, player, labelling, listen);
  const asked = sha256(questions.join('\n'));
  return { record: { batch: number, asked, moves, scores, strayed: counts.strayed }, block, counts };
}

/** Reads one line. Returns nothing unless it is a whole transcript of that batch. */
export function parseTranscript(line: string | undefined, batch: number): Transcript | undefined {
  try {
    const record: Transcript = JSON.parse(line ?? '');
    const { asked, moves, scores, strayed } = record;
    const areMoves = moves.every((move) => move === null || typeof move === 'string');
    const fits = Array.isArray(scores) && scores.length === moves.length && strayed <= scores.length;
    const isWhole = record.batch === batch && areMoves && fits && Number.isInteger(strayed) && strayed >= 0;
    return isWhole ? { batch, asked, moves, scores, strayed } : undefined;
  } catch {
    return undefined;
  }
}

/** The rows that a transcript gives. Throws `BAD_RECORD` unless a player could have answered so for this batch. */
export async function recite(
  game: Game,
  batch: Block,
  record: Transcript,
  labelling: Labelling,
): Promise<LabelledBatch> {
  const refuse = (cause: string): never => {
    throw new IgnError('BAD_RECORD', `batch ${record.batch} ${cause}`);
  };
  if (!record.scores.every(game.records.isScore)) refuse('has a malformed score');
  let at = 0;
  const next = (): SearchResult => ({
    move: record.moves[at] ?? undefined,
    score: parseScore(record.scores[at++] ?? null),
  });
  const player: Player = {
    name: 'its engine',
    keepsLimits: true,
    newGame: async () => {},
    search: async () => next(),
    evaluate: async (positions) => positions.map(() => next().score?.value),
    close: async () => {},
  };
  const again = await transcribe(game, batch, record.batch, player, labelling).catch((error) =>
    error instanceof IgnError && error.code === 'ENGINE_ILLEGAL_MOVE'
      ? refuse(`is impossible: ${error.message}`)
      : Promise.reject(error),
  );
  if (again.record.asked !== record.asked || at !== record.scores.length) refuse('answers for other positions');
  return { record, block: again.block, counts: { ...again.counts, strayed: record.strayed } };
}
