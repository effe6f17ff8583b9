// Charts are figures that carry their numbers as JSON. In the browser, one fixed script draws them with uPlot.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { html, type Html } from './html.js';

export interface Line {
  label: string;
  colour: string;
  dashed?: boolean;
  points: [positions: number, value: number | null][];
}

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];

export const colourOf = (number: number): string => COLOURS[number % COLOURS.length];

function figure(title: string, chart: object): Html {
  return html`<figure data-chart="${JSON.stringify(chart)}"><figcaption>${title}</figcaption></figure>`;
}

export const lineChart = (title: string, lines: Line[], isLog = false): Html => figure(title, { lines, isLog });
export const barChart = (title: string, bars: [label: string, percent: number][]): Html => figure(title, { bars });

const DRAW = `
const brief = (x) => x == null ? '' : Math.abs(x) >= 1000
  ? x.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 }).toLowerCase()
  : String(Number(x.toPrecision(4)));
const axis = { stroke: '#57606a', grid: { stroke: '#eaeef2', width: 1 }, values: (_, ticks) => ticks.map(brief) };

// Plotting logarithms on a linear axis keeps the ticks even over a narrow range, which a true log axis does not.
const logarithmic = { to: (y) => y > 0 ? Math.log(y) : null, from: (y) => y == null ? y : Number(Math.exp(y).toPrecision(3)) };
const linear = { to: (y) => y, from: (y) => y };

const lineOptions = (lines, { to, from }) => [{
  height: 220,
  scales: { x: { time: false, range: (_, min, max) => [min === max ? 0 : min, max] } },
  axes: [{ ...axis, size: 30 }, { ...axis, size: 66, values: (_, ticks) => ticks.map(from).map(brief) }],
  series: [{ label: 'positions', value: (_, x) => brief(x) }, ...lines.map(({ label, colour, dashed, points }) => ({
    label, stroke: colour, width: 2, dash: dashed ? [5, 4] : [], value: (_, y) => brief(from(y)),
    spanGaps: true, points: { show: points.length < 5 },
  }))],
}, uPlot.join(lines.map(({ points }) => [points.map(([x]) => x), points.map(([, y]) => to(y))]))];

const barOptions = (bars) => [{
  height: 200,
  padding: [8, 32, 0, 0],
  legend: { show: false },
  cursor: { show: false },
  scales: { x: { time: false, range: [-0.6, bars.length - 0.4] }, y: { range: (_, min, max) => [0, 1.05 * max] } },
  axes: [
    { ...axis, size: 86, rotate: -55, font: '10px sans-serif', grid: { show: false },
      splits: () => bars.map((_, i) => i), values: () => bars.map(([label]) => label) },
    { ...axis, size: 46, values: (_, ticks) => ticks.map((tick) => tick + '%') },
  ],
  series: [{}, { fill: '#0072b2', width: 0, paths: uPlot.paths.bars({ size: [0.85] }), points: { show: false } }],
}, [bars.map((_, i) => i), bars.map(([, percent]) => percent)]];

for (const figure of document.querySelectorAll('[data-chart]')) {
  const { lines, isLog, bars } = JSON.parse(figure.dataset.chart);
  const [options, data] = lines ? lineOptions(lines, isLog ? logarithmic : linear) : barOptions(bars);
  const plot = new uPlot({ ...options, width: figure.clientWidth }, data, figure);
  new ResizeObserver(() => plot.setSize({ width: figure.clientWidth, height: options.height })).observe(figure);
}
`;

export function chartAssets(): { script: string; style: string } {
  const read = (name: string): string => readFileSync(createRequire(import.meta.url).resolve(`uplot/${name}`), 'utf8');
  const script = `/*\n${read('LICENSE')}*/\n${read('dist/uPlot.iife.min.js')}${DRAW}`;
  // A browser hashes a script after it has turned its line ends into LF.
  return { script: script.replaceAll('\r\n', '\n'), style: read('dist/uPlot.min.css') };
}
