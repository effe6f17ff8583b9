import type { Score } from './player.js';
import type { GameResult } from './rules.js';

/** A number in the game's unit, `#3` for a mate, `>40` or `<40` for a bound, or null for none. */
export type StoredScore = number | string | null;

/** Why a score is not an evaluation. */
export type ScoreFault = 'missing' | 'bound' | 'mate';

/** All that one self-play game gave, before any filter. */
export interface GameRecord {
  game: number;
  /** How many lopsided openings were dropped before this one. */
  attempt: number;
  fen: string;
  /** The moves before the first search, with spaces between. */
  opening: string;
  /** The moves from there on. */
  moves: string;
  /** One for each of `moves`, from the view of the side that made it. */
  scores: StoredScore[];
  /** From a tree search, one for each of `moves`: `e2e4:60 d2d4:31`. */
  visits?: string[];
  result: GameResult | '*';
  /** As in `Outcome`, or `failed`: the game broke the engine twice, and was left out. */
  end: string;
  /** The searches that did not keep to their limit, by the engine's own account, where those were more than a few. */
  strayed?: number;
}

/** A record keeps this many of a search's moves, the most visited first. */
export const VISITED_MOVES = 32;
export const MAX_VISITS = 0xffff;

export const splitMoves = (moves: string): string[] => (moves ? moves.split(' ') : []);

export function storedScore(score: Score | undefined): StoredScore {
  if (!score) return null;
  if (score.bound) return `${score.bound === 'lower' ? '>' : '<'}${score.unit === 'mate' ? '#' : ''}${score.value}`;
  return score.unit === 'mate' ? `#${score.value}` : score.value;
}

export function parseScore(stored: StoredScore): Score | undefined {
  if (typeof stored !== 'string') return stored === null ? undefined : { unit: 'cp', value: stored };
  const bound = stored[0] === '>' ? 'lower' : stored[0] === '<' ? 'upper' : undefined;
  return { unit: stored.includes('#') ? 'mate' : 'cp', value: Number(stored.replace(/^[<>]?#?/, '')), bound };
}

/** Counts too large for a row are scaled down together. */
export function visitsText(visits: Record<string, number>): string {
  const entries = Object.entries(visits).sort(([, a], [, b]) => b - a);
  const scale = Math.min(1, MAX_VISITS / entries[0][1]);
  return entries
    .slice(0, VISITED_MOVES)
    .map(([move, count]) => `${move}:${Math.min(MAX_VISITS, Math.ceil(count * scale))}`)
    .join(' ');
}

export function failedRecord(game: number, start: string): GameRecord {
  return { game, attempt: 0, fen: start, opening: '', moves: '', scores: [], result: '*', end: 'failed' };
}

/** Reads one stored line. Returns nothing unless it is a whole record of that game. */
export function parseRecord(line: string | undefined, game: number): GameRecord | undefined {
  try {
    const record: GameRecord = JSON.parse(line ?? '');
    const { fen, opening, moves, scores, visits, result, end, attempt, strayed = 0 } = record;
    const isText = (text: unknown): boolean => typeof text === 'string';
    const isCount = (count: number): boolean => Number.isSafeInteger(count) && count >= 0;
    const isWhole = [fen, opening, moves, result, end].every(isText) && [attempt, strayed].every(isCount);
    const fitsMoves = (list: unknown): boolean => Array.isArray(list) && list.length === splitMoves(moves).length;
    const areVisitsWhole = visits === undefined || (fitsMoves(visits) && visits.every(isText));
    return isWhole && fitsMoves(scores) && areVisitsWhole && record.game === game ? record : undefined;
  } catch {
    return undefined;
  }
}
