import { formatReport } from '@ign-train/provenance';
import { oneLine } from '@ign-train/provenance/internal';
import { type VerifyResult } from '../verify/verify.js';
import { verifyOptions } from '../verify/options.js';
import { verify } from '../verify/tools.js';
import { command } from './command.js';
import { formatDuration } from './progress.js';

/** Rounded down, so that a chance is never overstated. */
const percent = (share: number): string => `${Math.floor(1e4 * share + 1e-9) / 100}%`;

function verdict({ verified, tested, untested, seed }: VerifyResult): string {
  const differing = tested.filter(({ passed }) => !passed).length;
  const counts = `${tested.length} tested, ${differing} failed, ${untested.length} untested (seed ${seed})`;
  return `${verified ? (untested.length > 0 ? 'verified in part' : 'verified') : 'not verified'}: ${counts}`;
}

function text(result: VerifyResult): string {
  const { report, tested, untested, detection, secondsLeft } = result;
  const lines = [
    ...tested
      .filter(({ check }) => check !== 'policy')
      .map(
        ({ passed, check, subject, detail }) => `${passed ? 'passed' : 'DIFFERS'} ${check} of ${subject}: ${detail}`,
      ),
    ...untested.map(
      ({ check, subject, reason, seconds }) =>
        `untested ${check} of ${subject}: ${reason}${seconds ? ` (about ${formatDuration(seconds)})` : ''}`,
    ),
    secondsLeft > 0 && `The rest would take about ${formatDuration(secondsLeft)}, as far as its pace was seen.`,
    detection &&
      `If ${percent(detection.share)} of a measured data set were false, the chance of catching it was at least ${percent(detection.chance)}.`,
    verdict(result),
  ];
  return `${formatReport(report)}\n\n${lines
    .filter((line) => typeof line === 'string')
    .map(oneLine)
    .join('\n')}`;
}

export const verifyCommand = command({
  name: 'verify',
  summary:
    'check a net, then repeat its derivations, a sample of its games and its training; exits 1 when anything differs',
  examples: ['net.nnue --data data --engine ./igel --policy ign --trust author.pub --time-limit 600'],
  options: verifyOptions,
  call: ({ net, ...options }) => verify(net, options),
  text,
  fails: ({ verified }) => !verified,
});
