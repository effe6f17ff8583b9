// What a check is, and what comes of it.
import type { Manifest } from '@ign-train/provenance';
import type { Statement, Cause } from '@ign-train/provenance/internal';
import type { Case } from './case.js';

export type CheckName = 'policy' | 'data' | 'derivation' | 'choices' | 'games' | 'training';

export interface Tested {
  check: CheckName;
  /** The data set or the net. */
  subject: string;
  passed: boolean;
  detail: string;
}

export interface Untested {
  check: CheckName;
  subject: string;
  why: Cause;
  reason: string;
  /** About how long it would take, where only time was lacking and the pace was seen. */
  seconds?: number;
}

export type Gap = Pick<Untested, 'why' | 'reason' | 'seconds'>;

/** What a test found, where it found nothing false. */
export interface Held {
  /** What matched. A test that only prepares for others has none. */
  detail?: string;
  gaps?: Gap[];
}

export interface Outcome extends Held {
  /** Why the claim is false, or its material broken. */
  fault?: string;
}

/** Tests one kind of claim. Its functions throw `Unproved` where they cannot, and anything else counts against the claim. */
export interface Check<Subject extends Statement = Statement> {
  name: CheckName;
  subjects(manifest: Manifest): Subject[];
  /** Judges the statement on its face, before any file is opened. */
  screen?(subject: Subject, manifest: Manifest): void;
  /** Runs in the child process. */
  test(subject: Subject, found: Case): Promise<Held>;
  /** Later checks build on it, so it may take all the time that is left. */
  comesFirst?: boolean;
  /** The bytes that it may take unless the verifier says, where that is less than usual. */
  memoryFor?(subject: Subject): number | undefined;
}
