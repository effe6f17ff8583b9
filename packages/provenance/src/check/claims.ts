// The two ways in which a test of a claim can end, other than by holding.
import { IgnError } from '@ign-train/base';
import { type ErrorCode } from '@ign-train/base/internal';

/**
 * Every cause for which a claim may stay unproved: the author declared it, or chose too freely, or the verifier lacks
 * an input, the time or the room. A failure of any other kind counts against the claim.
 */
export type Cause = 'declared' | 'free choices' | 'input' | 'time' | 'room';

/** The work was done again and came out otherwise, or the statement is not one that its step could have written. */
export class FalseClaim extends IgnError {
  constructor(message: string, code: ErrorCode = 'NOT_REPLAYABLE') {
    super(code, message);
  }
}

/** Nothing speaks against the claim, and it cannot be tested. */
export class Unproved extends IgnError {
  constructor(
    readonly why: Cause,
    message: string,
    code: ErrorCode = 'NOT_REPLAYABLE',
  ) {
    super(code, message);
  }
}
