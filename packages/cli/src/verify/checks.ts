// The checks in their order, and what becomes of a failure in one.
import { toIgnError, type ErrorCode } from '@ign-train/base/internal';
import { FalseClaim, Unproved } from '@ign-train/provenance/internal';
import { filesAreFound, shardsAreAsSigned } from './data.js';
import { derivationsAreRepeated } from './derivations.js';
import { rowsAreDrawn } from './draws.js';
import type { Check, Outcome } from './findings.js';
import { choicesAreFew } from './free-choices.js';
import { gamesAreReplayed } from './games.js';
import { trainingsAreRepeated } from './trainings.js';

/** Each covers its kind of claim at any depth of the lineage. */
export const CHECKS = [
  filesAreFound,
  shardsAreAsSigned,
  choicesAreFew,
  derivationsAreRepeated,
  rowsAreDrawn,
  gamesAreReplayed,
  trainingsAreRepeated,
] as Check[];

/** The verifier's own GPU failed, which is an error and no verdict. */
const DEVICE_FAULTS: ErrorCode[] = ['NO_DEVICE', 'DEVICE_FULL', 'DEVICE_LOST', 'DEVICE_DIFFERS'];

/** Fails closed: whatever is not known to leave a claim unproved counts against it. */
export function outcomeOf(thrown: unknown): Outcome {
  const error = toIgnError(thrown);
  const { code, message: reason } = error;
  if (DEVICE_FAULTS.includes(code)) throw error;
  if (error instanceof Unproved) return { gaps: [{ why: error.why, reason }] };
  if (code === 'DISK_FULL') return { gaps: [{ why: 'room', reason }] };
  return { fault: error instanceof FalseClaim ? reason : `it cannot be done again: ${reason}` };
}
