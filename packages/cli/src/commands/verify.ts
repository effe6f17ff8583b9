import { formatReport } from '@ign-train/provenance';
import { oneLine } from '@ign-train/provenance/internal';
import { packOptions, verifyOptions } from '../verify/options.js';
import { pack } from '../verify/pack.js';
import { bytesText, chanceText, choicesText, type VerifyResult } from '../verify/result.js';
import { verify } from '../verify/verify.js';
import { command } from './command.js';
import { formatDuration } from './progress.js';

const UNPROVED_EXIT_CODE = 4;

function lastLine({ verdict, tested, untested, seed }: VerifyResult): string {
  const failed = tested.filter(({ passed }) => !passed).length;
  return `${verdict}: ${tested.length} tested, ${failed} failed, ${untested.length} untested (seed ${seed})`;
}

function text(result: VerifyResult): string {
  const { report, tested, untested, freeChoices, detection } = result;
  const lines = [
    ...tested
      .filter(({ check }) => check !== 'policy')
      .map(
        ({ passed, check, subject, detail }) => `${passed ? 'passed' : 'DIFFERS'} ${check} of ${subject}: ${detail}`,
      ),
    ...untested.map(
      ({ check, subject, reason, seconds }) =>
        `untested ${check} of ${subject}: ${reason}${seconds ? ` (it takes about ${formatDuration(seconds)})` : ''}`,
    ),
    ...(freeChoices ? [choicesText(freeChoices)] : []),
    ...(freeChoices?.largest ?? []).map(({ subject, what, bytes }) => `  ${bytesText(bytes)}: ${what} of ${subject}`),
    ...(detection ? [chanceText(detection)] : []),
    lastLine(result),
  ];
  return `${formatReport(report)}\n\n${lines.map(oneLine).join('\n')}`;
}

export const verifyCommands = [
  command({
    name: 'verify',
    summary: 'check a net, then do its work again; exits 0 when verified, 1 when not, and 4 when unproved',
    examples: [
      'submission/net.nnue --data submission --engine ./igel --policy ign --trust author.pub --html verdict.html',
    ],
    options: verifyOptions,
    call: ({ net, ...options }) => verify(net, options),
    text,
    fails: ({ verdict }, { complete }) =>
      verdict === 'unproved' ? complete && UNPROVED_EXIT_CODE : verdict !== 'verified',
  }),
  command({
    name: 'pack',
    summary: 'gather what a tournament director needs to verify a net, and nothing else',
    examples: ['run/net.nnue --data data nets books --out submission'],
    options: packOptions,
    call: ({ net, ...options }) => pack(net, options),
    text: ({ out, net, files, bytes, leftOut, missing }) =>
      [
        ...leftOut.map((set) => `left out ${set}, which verify makes again`),
        ...missing.map((input) => `missing: ${input}`),
        `packed ${net}: ${out} holds ${files} files, ${bytesText(bytes)}`,
      ].join('\n'),
  }),
];
