import { MatchTally, type MatchSummary } from '@ign-train/play/internal';
import { lineChart, type Line } from './charts.js';
import type { Match } from './gather.js';
import { html, table, type Content, type Html } from './html.js';

const MAX_POINTS = 200;
const signed = (elo: number): string => `${elo > 0 ? '+' : ''}${Math.round(elo)}`;

export function matchTable(matches: Match[]): Html {
  const reach = Math.max(1, ...matches.flatMap(({ result }) => [-result.low, result.high]));
  const x = (elo: number): number => 110 + (100 * elo) / reach;
  const rows = matches.map(({ first, second, passed, result: { wins, draws, losses, elo, low, high, sprt } }) => [
    first,
    second,
    `+${wins} =${draws} -${losses}`,
    `${signed(elo)} (${signed(low)} to ${signed(high)})`,
    html`<svg class="interval" width="220" height="18"><path class="zero" d="M110 0v18"/>
      <path d="M${x(low)} 9H${x(high)}"/><circle cx="${x(elo)}" cy="9" r="4"/></svg>`,
    [
      sprt && (sprt.accepted ? `${sprt.accepted} accepted` : 'test undecided'),
      passed !== undefined && (passed ? 'promoted' : 'not promoted'),
    ]
      .filter(Boolean)
      .join(', '),
  ]);
  return table(['Player', 'Against', 'Games', 'Elo (95% interval)', '', 'Outcome'], rows, { folds: true });
}

/** The standing after evenly spaced pairs, the last among them. */
function standings({ pairs = [], result }: Match): MatchSummary[] {
  const tally = new MatchTally(result.sprt);
  const every = Math.ceil(pairs.length / MAX_POINTS);
  return pairs.flatMap((pair, i) => {
    tally.addPair(...pair);
    return (pairs.length - 1 - i) % every === 0 ? [tally.summary()] : [];
  });
}

export function matchCharts(match: Match): Content {
  const history = standings(match);
  if (history.length === 0) return false;
  const line = (
    label: string,
    colour: number,
    dashed: boolean,
    from: MatchSummary[],
    y: (at: MatchSummary) => number,
  ): Line => ({
    label,
    colour,
    dashed,
    points: from.map((at) => [at.games, y(at)]),
  });
  // The first few pairs have intervals of hundreds of Elo, which would flatten the rest.
  const settled = history.filter(({ games }) => games >= match.result.games / 20);
  const elo = lineChart('Elo over time', { x: 'Games played', y: 'Lead (Elo)' }, [
    line('Estimate', 0, false, settled, (at) => at.elo),
    line('95% interval', 0, true, settled, (at) => at.low),
    line('95% interval', 0, true, settled, (at) => at.high),
  ]);
  const { sprt } = match.result;
  const test =
    sprt &&
    lineChart('Sequential test', { x: 'Games played', y: 'Log-likelihood ratio' }, [
      line('So far', 0, false, history, (at) => at.sprt!.llr),
      line(`Accept H1 (${sprt.elo1} Elo)`, 2, true, history, () => sprt.upper),
      line(`Accept H0 (${sprt.elo0} Elo)`, 1, true, history, () => sprt.lower),
    ]);
  return html`<h3>${match.first} against ${match.second}</h3><div class="charts">${elo}${test}</div>`;
}
