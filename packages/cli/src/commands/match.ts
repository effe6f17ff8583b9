import { describeStanding, ladderOptions } from '@ign-train/chess/internal';
import { summaryFields } from '@ign-train/play/internal';
import { matchOptions } from '../options/play.js';
import { ladder, match } from '../play.js';
import { command } from './command.js';
import { fields, listCounts } from './text.js';

export const matchCommands = [
  command({
    name: 'match',
    summary: 'play two engines or two nets, and estimate the Elo; exits 1 when an SPRT does not pass',
    examples: [
      '--engine ./igel --net new.nnue --opponent-net old.nnue --nodes 5000 --sprt 0,10 --out test',
      '--engine builtin --net eval.dat --opponent gtp-rhino --depth 4 --ggf games.ggf',
    ],
    options: matchOptions,
    resumes: (typed) => typed('out') !== undefined,
    call: match,
    text(result) {
      const { first, second, discs, ends, forfeits, resumedFrom } = result;
      const more = {
        discs: discs === undefined ? undefined : `${discs.toFixed(2)} a game`,
        endings: ends['no moves'] === result.games ? undefined : listCounts(ends),
        forfeits:
          forfeits.first + forfeits.second > 0
            ? `${forfeits.first} by ${first.name}, ${forfeits.second} by ${second.name}`
            : undefined,
        resumed: resumedFrom ? `after ${resumedFrom} games` : undefined,
      };
      return `${first.name} against ${second.name}\n${fields({ ...summaryFields(result), ...more })}`;
    },
    fails: ({ sprt }) => sprt && sprt.accepted !== 'H1',
  }),
  command({
    name: 'ladder',
    summary: "climb Stockfish's skill levels",
    examples: ['--engine ./igel --net ign-0.nnue --out ladder/ign-0'],
    options: ladderOptions,
    call: ladder,
    text(result) {
      const rungs = result.rungs.map(({ level, wins, draws, losses }) => [
        `level ${level}`,
        `${wins} won, ${draws} drawn, ${losses} lost`,
      ]);
      const badge = `![Stockfish ladder](${encodeURI(result.badge.replaceAll('\\', '/')).replace(/[()]/g, '\\$&')})`;
      return fields({ ...Object.fromEntries(rungs), reached: describeStanding(result), badge });
    },
  }),
];
