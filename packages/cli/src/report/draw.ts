/** The page's own script. It holds nothing of a run, so the page's policy can name it by its digest. */
export const DRAW = `
const brief = (x, largest = x) => x == null ? '' : (Math.abs(largest) >= 10000
  ? x.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 4 }).toLowerCase()
  : String(Number(x.toPrecision(4)))).replace(/^-/, '\\u2212');
const colour = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(name);
const font = '12px system-ui, sans-serif';
const rule = { stroke: colour('--grid'), width: 1 };
const axis = (label, more) => ({
  label, font, labelFont: font, labelSize: 18, stroke: colour('--muted'), grid: rule, ticks: { ...rule, size: 4 },
  values: (_, ticks) => ticks.map((tick) => brief(tick, ticks.at(-1))), ...more,
});
const steps = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => [1, 2, 5].map((m) => Number(m + 'e' + (from + i)))).flat();
const xAxis = (label, more) => axis(label, { size: 24, space: 44, incrs: steps(0, 13), ...more });
const yAxis = (label, more) => axis(label, {
  incrs: steps(-12, 13), size: (_, values) => 14 + 7 * Math.max(2, ...(values ?? []).map((value) => value.length)), ...more,
});

// The finest round ticks that leave at most seven. Over a narrow range, evenly spaced values are as good as any.
function logTicks(_, __, min, max) {
  const [low, high] = [min, max].map((y) => Math.floor(Math.log10(y)));
  const within = (ticks) => ticks.filter((tick) => tick >= min && tick <= max);
  const even = (step) => within(Array.from({ length: 9 }, (_, i) => Number(((Math.ceil(min / step) + i) * step).toPrecision(12))));
  if (max < 3 * min) return steps(high - 6, high).map(even).find((ticks) => ticks.length <= 7);
  const decades = Array.from({ length: high - low + 1 }, (_, i) => low + i);
  const choices = [[1, 2, 3, 4, 6, 8], [1, 2, 5], [1, 3], [1]].map((marks) => within(decades.flatMap((e) => marks.map((m) => Number(m + 'e' + e)))));
  return choices.find((ticks) => ticks.length <= 7) ?? choices.at(-1);
}

function linePlot({ x, y, isLog, lines }) {
  const data = uPlot.join(lines.map(({ points }) => [points.map(([x]) => x), points.map(([, y]) => isLog && !(y > 0) ? null : y)]));
  const linear = { range: (_, min, max) => uPlot.rangeNum(Math.min(0, min), Math.max(0, max), 0.05, true) };
  const logarithmic = { distr: 3, range: (_, min, max) => min ? [min / 1.08, max * 1.08] : [0.1, 1] };
  return [{
    scales: { x: { time: false, range: (_, min, max) => [min === max || min <= data[0][0] ? 0 : min, max ?? 1] }, y: isLog ? logarithmic : linear },
    axes: [xAxis(x), yAxis(y, isLog && { splits: logTicks, filter: (_, ticks) => ticks })],
    series: [{}, ...lines.map(({ colour: name, dashed, points }) => ({
      stroke: colour(name), width: dashed ? 1.5 : 2, dash: dashed ? [5, 4] : [], spanGaps: true,
      points: { show: points.length < 5, fill: colour(dashed ? '--paper' : name), size: 7 },
    }))],
  }, data, (i) => [brief(data[0][i]), ...lines.flatMap(({ label }, n) => data[n + 1][i] == null ? [] : label + ': ' + brief(data[n + 1][i]))]];
}

function barPlot({ x, y, bars }) {
  const isNumeric = typeof bars[0][0] === 'number';
  const places = bars.map(([label], i) => isNumeric ? label : i);
  const step = places[1] - places[0] || 1;
  const named = {
    space: 10 + 7 * Math.max(...bars.map(([label]) => String(label).length)),
    values: (_, ticks) => ticks.map((i) => bars[i]?.[0] ?? ''),
  };
  return [{
    scales: {
      x: { time: false, range: [places[0] - 0.6 * step, places.at(-1) + 0.6 * step] },
      y: { range: (_, min, max) => [Math.min(0, 1.08 * min), Math.max(0, 1.08 * max) || 1] },
    },
    cursor: { drag: { x: false }, y: false, points: { show: false } },
    axes: [xAxis(x, { grid: { show: false }, ...(isNumeric ? { space: 38 } : named) }), yAxis(y)],
    series: [{}, { fill: colour('--line-0'), width: 0, paths: uPlot.paths.bars({ size: [0.88, 60] }), points: { show: false } }],
  }, [places, bars.map(([, value]) => value)], (i) => [(isNumeric ? brief(bars[i][0]) : bars[i][0]) + ': ' + brief(bars[i][1])]];
}

for (const figure of document.querySelectorAll('[data-chart]')) {
  const chart = JSON.parse(figure.dataset.chart);
  const [options, data, textAt] = chart.lines ? linePlot(chart) : barPlot(chart);
  const [holder, readout] = [figure.querySelector('.plot'), figure.querySelector('output')];
  const size = () => ({ width: holder.clientWidth || 320, height: 230 });
  const setCursor = [({ cursor: { idx } }) => { readout.textContent = idx == null ? '' : textAt(idx).join('\\n'); }];
  const plot = new uPlot({ ...options, ...size(), padding: [10, 18, 0, 0], legend: { show: false }, hooks: { setCursor } }, data, holder);
  new ResizeObserver(() => plot.setSize(size())).observe(holder);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => plot.redraw(true, true));
}
`;
