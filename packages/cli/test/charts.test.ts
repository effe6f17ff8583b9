import { Random } from '@ign-train/core/internal';
import { MatchTally } from '@ign-train/play/internal';
import { expect, test } from 'vitest';
import { findingsOf } from '../src/report/findings.js';
import { histogram } from '../src/report/histogram.js';
import { insideNet } from '../src/report/inside-net.js';
import { matchCharts, matchTable } from '../src/report/matches.js';

const HOSTILE = `"><img src=x onerror="document.title='hacked'">`;

const chartsOf = (markup: string) =>
  [...markup.matchAll(/data-chart="([^"]*)"/g)].map(([, json]) =>
    JSON.parse(json.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))),
  );

test('bins have one round width and count every value, so that one peak stays one', () => {
  const random = new Random(1);
  for (const spread of [3, 40, 700, 9000]) {
    const values = Array.from({ length: 50_000 }, () => Math.round(spread * (random.float() - random.float())));
    const { width, bins, beyond } = histogram(values, true);
    expect(String(width)).toMatch(/^[125]0*$/);
    expect(bins.slice(1).map(([centre], i) => centre - bins[i][0])).toEqual(Array(bins.length - 1).fill(width));
    expect(bins.reduce((sum, [, percent]) => sum + percent, beyond)).toBeCloseTo(100);
    expect(Math.abs(bins.toSorted((a, b) => b[1] - a[1])[0][0])).toBeLessThanOrEqual(width);
  }
  expect(histogram([7], false).bins).toEqual([[7, 100]]);
});

test('a match is shown with its interval, and its Elo and test over time', () => {
  const interval = { wins: 5, draws: 2, losses: 3, elo: 50, low: -100, high: 200 } as never;
  const { markup } = matchTable([{ first: 'gen-0', second: HOSTILE, result: interval }]);
  expect(markup).toMatch(/\+5 =2 -3.*\+50 \(-100 to \+200\).*M60 9H210/s);
  expect(markup).not.toContain('<img');

  const tally = new MatchTally({ elo0: 0, elo1: 10 });
  const pairs = Array.from({ length: 333 }, (_, i) => [i % 3 ? 1 : 0, 0.5] as [1 | 0, 0.5]);
  pairs.forEach((pair) => tally.addPair(...pair));
  const result = tally.summary();
  const [elo, sprt] = chartsOf(Object(matchCharts({ first: 'a', second: 'b', result, pairs })).markup);
  const ends = ({ lines }) => lines.map(({ points }) => points.at(-1));
  expect(ends(elo)).toEqual([result.elo, result.low, result.high].map((y) => [666, y]));
  expect(ends(sprt)).toEqual([result.sprt!.llr, result.sprt!.upper, result.sprt!.lower].map((y) => [666, y]));
});

test('a validation loss that turns up is named, but not one that a new stage measures on other data', () => {
  const metrics = [0.5, 0.2, 0.3].map((validationLoss, i) => ({
    positions: i + 1,
    validationLoss,
    trainingLoss: 1 / (i + 1),
  }));
  expect(findingsOf({ metrics } as never)).toEqual([expect.stringMatching(/risen 50% since 2 positions.*--positions/)]);
  expect(findingsOf({ metrics, stageEnds: [2, 3] } as never)).toEqual([]);
});

test('a stored diagnosis stays text, and its board has each piece on its square', () => {
  const boards = [
    { fen: '7k/8/8/8/8/8/8/K7 w', caption: HOSTILE },
    { fen: HOSTILE, caption: '' },
  ];
  const topic = { title: HOSTILE, note: HOSTILE, findings: [HOSTILE], exhibits: [{ kind: 'boards' as const, boards }] };
  const { markup } = insideNet(HOSTILE, { topics: [topic], warnings: [] }, true);
  expect(markup).toContain(
    '<text class="black" x="7.5" y="0.82">♚</text><text class="white" x="0.5" y="7.82">♚</text>',
  );
  expect(markup).not.toContain('<img');
});
