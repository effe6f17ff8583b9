// Some programs write 0 where they have no score, as at the checks and captures of Stockfish's filtered Leela data.
import { IN_CHECK, NO_SCORE, PLACEHOLDER, TACTICAL, type ChessBlock } from './columns.js';
import { materialLead } from './witness.js';

/** The rows whose zeros are placeholders are named by their flags, IN_CHECK and TACTICAL, or by this. Data sets store it. */
export const EVERY_ROW = 4;

const MIN_NOISY_ZEROS = 4;
const MIN_LOPSIDED_ZEROS = 10;
/** In pawns. A side that far ahead, in a game that is won, is seldom level. */
const LOPSIDED = 3;
const MAX_LEVEL_SHARE = 0.25;
/** Below this share of the quiet rows, zeros are no cause to count material. */
const USUAL_ZEROS = 0.1;

function areZerosEverywhere(block: ChessBlock, areAllZero: boolean): boolean {
  const { score, result, flags } = block.columns;
  let lopsided = 0;
  let zeros = 0;
  for (let row = 0; row < block.rows; row++) {
    const counts =
      (areAllZero || result[row] !== 0) && score[row] !== NO_SCORE && !(flags[row] & (IN_CHECK | TACTICAL));
    if (!counts || Math.abs(materialLead(block, row)) < LOPSIDED) continue;
    lopsided++;
    if (score[row] === 0) zeros++;
  }
  return zeros >= MIN_LOPSIDED_ZEROS && zeros > MAX_LEVEL_SHARE * lopsided;
}

/** Which of a block's zeros are placeholders. `before` is the answer for the block before it, which holds in doubt. */
export function placeholdersIn(block: ChessBlock, before = 0): number {
  const { score, flags } = block.columns;
  // By the two flags. A true 0 at a check or a capture mostly follows another, so that one does not count.
  const rows = new Int32Array(4);
  const zeros = new Int32Array(4);
  for (let row = 0, lastQuiet = 1; row < block.rows; row++) {
    const kind = flags[row] & (IN_CHECK | TACTICAL);
    if (score[row] === NO_SCORE || (kind !== 0 && lastQuiet === 0)) continue;
    if (kind === 0) lastQuiet = score[row];
    rows[kind]++;
    if (score[row] === 0) zeros[kind]++;
  }
  const areAllZero = zeros[0] === rows[0];
  if (zeros[0] > USUAL_ZEROS * rows[0] && (before === EVERY_ROW || areZerosEverywhere(block, areAllZero)))
    return EVERY_ROW;

  const suspects = [IN_CHECK, TACTICAL].filter((kind) =>
    rows[kind] > 0 ? 2 * zeros[kind] > rows[kind] : before & kind,
  );
  const areMany = suspects.reduce((sum, kind) => sum + zeros[kind], 0) >= MIN_NOISY_ZEROS;
  return suspects.reduce((kinds, kind) => kinds | (areMany ? kind : before & kind), 0);
}

/** Turns those zeros into no score. Returns how many there were. */
export function hidePlaceholders({ rows, columns: { score, flags } }: ChessBlock, kinds: number): number {
  let hidden = 0;
  for (let row = 0; kinds !== 0 && row < rows; row++) {
    if (score[row] !== 0 || (kinds !== EVERY_ROW && (flags[row] & kinds) === 0)) continue;
    score[row] = NO_SCORE;
    flags[row] |= PLACEHOLDER;
    hidden++;
  }
  return hidden;
}

export const isPlaceholder = ({ columns: { score, flags } }: ChessBlock, row: number): boolean =>
  score[row] === NO_SCORE && (flags[row] & PLACEHOLDER) !== 0;

/** The same rows with the zeros that their file had. */
export function withPlaceholders(block: ChessBlock): ChessBlock {
  const score = block.columns.score.map((value, row) => (isPlaceholder(block, row) ? 0 : value));
  return { ...block, columns: { ...block.columns, score } };
}
