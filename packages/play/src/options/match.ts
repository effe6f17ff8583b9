import { IgnError } from '@ign-train/base';
import { option, parseDecimal, REQUIRED, type OptionsOf } from '@ign-train/base/internal';
import type { Signing } from '@ign-train/provenance';
import type { SprtOptions } from '../statistics/sprt.js';
import { bookOption, engineOptions, enginesAtOnce, limitOptions, SETTING } from './engine.js';

const { engine, net, arch, options, timeout } = engineOptions;

const matchLimits = {
  ...limitOptions,
  moveTime: option.count('search each move for this many milliseconds', { ...SETTING, heading: 'Play:' }),
  tc: option.text('play on a clock, such as 10+0.1, or 40/10 for 10 seconds each 40 moves', {
    ...SETTING,
    heading: 'Play:',
    placeholder: '<[moves/]seconds[+increment]>',
  }),
};

export type MatchLimit = OptionsOf<typeof matchLimits>;
/** One side of a match. A limit of its own replaces the match's. */
export type MatchSide = OptionsOf<typeof engineOptions> & MatchLimit;

type MatchGiven = {
  first: MatchSide;
  second?: Partial<MatchSide>;
  tc?: string;
  timeout?: number;
  sprt?: SprtOptions;
  sprtModel?: SprtOptions['model'];
};

const firstSide = {
  ...engineOptions,
  arch: { ...arch, noEffect: undefined },
  timeout: { ...timeout, flag: false as const },
  ...option.each<MatchLimit>(matchLimits, () => ({ flag: false })),
};

const secondSide = {
  engine: {
    ...engine,
    description: 'the other engine',
    flag: 'opponent',
    required: false,
    unlessGiven: 'the same one, with the same options',
  },
  net: { ...net, description: 'its net', flag: 'opponent-net' },
  arch: { ...firstSide.arch, description: "its net's architecture", flag: 'opponent-arch' },
  options: {
    ...options,
    description: 'its UCI options; in Reversi, its protocol (gtp or nboard) and args',
    flag: 'opponent-option',
  },
  timeout: firstSide.timeout,
  ...option.each<MatchLimit>(matchLimits, (name) => ({
    flag: `opponent-${name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`,
    description: 'another limit for the opponent',
  })),
};

function parseSprt(text: string): SprtOptions {
  const [elo0, elo1, alpha, beta = alpha, ...rest] = text.split(',').map(parseDecimal);
  if (elo1 !== undefined && rest.length === 0) return { elo0, elo1, alpha, beta };
  throw new IgnError('BAD_ARGUMENT', 'expected two Elo bounds, such as 0,5');
}

const sprtModel = option.choice('the Elo of the bounds', ['logistic', 'normalized'], { unlessGiven: 'logistic' });

export const matchOptions = {
  first: option.group(firstSide, {
    ...REQUIRED,
    complete: (side: MatchSide, { timeout }: MatchGiven): MatchSide => ({ ...side, timeout: side.timeout ?? timeout }),
  }),
  second: option.of<MatchSide>('object')('', {
    ...REQUIRED,
    flat: true,
    properties: secondSide,
    complete: (side: Partial<MatchSide> = {}, { first, timeout }: MatchGiven): MatchSide => ({
      ...side,
      timeout: side.timeout ?? timeout,
      engine: side.engine ?? first.engine,
      options: side.engine === undefined && first.options ? { ...first.options, ...side.options } : side.options,
    }),
  }),
  timeout,
  threads: enginesAtOnce,
  games: option.count('an even number; with an SPRT, the most that are played', {
    ...SETTING,
    default: ({ sprt }: MatchGiven) => (sprt ? 100_000 : 100),
    unlessGiven: '100, or 100k with an SPRT',
    json: { multipleOf: 2 },
  }),
  sprt: option.of<SprtOptions>('object')('stop when a sequential test decides; it passes only for elo1', {
    placeholder: '<elo0,elo1[,alpha,beta]>',
    parse: parseSprt,
    complete: (sprt: MatchGiven['sprt'], { sprtModel }: MatchGiven) =>
      sprt && { ...sprt, model: sprt.model ?? sprtModel },
    properties: {
      elo0: option.number("the first side's lead under H0", REQUIRED),
      elo1: option.number('its lead under H1', REQUIRED),
      alpha: option.number('the chance of accepting H1 when H0 holds'),
      beta: option.number('the chance of accepting H0 when H1 holds'),
      model: sprtModel,
    },
  }),
  sprtModel: { ...sprtModel, noEffect: ({ sprt }: MatchGiven) => !sprt && 'without an SPRT' },
  out: option.path('keep the games and a report in this folder; run the same command again to resume'),
  signing: option.of<Signing>('object')('only games that were played under this key count on a resume', {
    flag: false,
  }),
  maxForfeits: option.whole('games that may be lost by a crash, a stall or an illegal move before the match ends', {
    unlessGiven: '2, and 1 more for each 200 games',
    neutral: true,
  }),
  timeMargin: option.whole('milliseconds by which a move may overrun its clock', {
    ...SETTING,
    heading: 'Play:',
    unlessGiven: '100',
    noEffect: ({ tc, first, second }: Partial<MatchGiven>) =>
      !(tc ?? first?.tc ?? second?.tc) && 'without a time control',
  }),
  book: bookOption,
  ...matchLimits,
};
