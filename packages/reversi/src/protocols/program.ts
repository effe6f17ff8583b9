import type { SearchLimit } from '@ign-train/play/internal';

/** An outside engine. */
export interface Program {
  name: string;
  path: string;
  /** The most seconds to wait for an answer, beyond the time that it was given. */
  timeout?: number;
}

const USUAL_SECONDS = 30;
const MOST_SECONDS = 3600;

/** How long an answer may take. Unless the user says, that grows with the depth and the squares to solve. */
export function patienceMs(
  { timeout }: Program,
  { depth = 0, solve = 0, moveTimeMs = 0, clock }: SearchLimit = {},
): number {
  const usual = Math.min(MOST_SECONDS, USUAL_SECONDS * 2 ** Math.max(0, depth - 8, 1.5 * (solve - 18)));
  return 1000 * (timeout ?? usual) + moveTimeMs + (clock ? Math.max(clock.whiteMs, clock.blackMs) : 0);
}
