// What a verification ends in, and the sentences that the terminal and the page share.
import type { CheckReport } from '@ign-train/provenance';
import type { Tested, Untested } from './findings.js';
import type { FreeChoices } from './choice.js';

export interface VerifyResult {
  verdict: 'verified' | 'not verified' | 'unproved';
  /** From material that was itself tested, the verifier computed these very bytes. */
  verified: boolean;
  tested: Tested[];
  untested: Untested[];
  /** Null where it did not come to counting them. */
  freeChoices: FreeChoices | null;
  /** Give it again to replay the same games. */
  seed: number;
  /** The verifier's. */
  version: string;
  /** Where training was repeated: `cpu`, `opencl` or `cuda`. */
  backend: string;
  /** That false rows of this share of what any one net was trained on were caught. Only a verified net has it. */
  detection: { share: number; chance: number } | null;
  /** About how long the tasks that were cut short would take, as far as their pace was seen. */
  secondsLeft: number;
  /** What `check` says of the lineage. */
  report: CheckReport;
}

/** Rounded down, so that a chance is never overstated. */
const percent = (share: number): string => `${Math.floor(1e4 * share + 1e-9) / 100}%`;

export const bytesText = (bytes: number): string => `${bytes.toLocaleString('en')} bytes`;

export function chanceText({ share, chance }: NonNullable<VerifyResult['detection']>): string {
  return `If ${percent(share)} of the rows that reach training were false, the chance of catching it was about ${percent(chance)}.`;
}

export function choicesText({ bytes, limit, netBytes }: FreeChoices): string {
  const net = netBytes === undefined ? '' : `; the net has ${bytesText(netBytes)}`;
  return `The author's free choices take ${bytesText(bytes)} compressed, and the policy allows ${limit.toLocaleString('en')}${net}.`;
}
