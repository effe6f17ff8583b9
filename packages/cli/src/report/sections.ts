import { formatCount } from '@ign-train/base';
import type { TimedMeasurement } from '@ign-train/core';
import { tableRow } from '@ign-train/provenance/internal';
import { barChart, colourOf, lineChart, type Line } from './charts.js';
import type { DataProfile } from './data-profile.js';
import type { Match, Training, Verdict } from './gather.js';
import { html, table, type Content, type Html } from './html.js';

const list = (lines: string[]): Content =>
  lines.length > 0 && html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;

export function verdictBanner({ net, policy, accepted, violations, notes }: Verdict): Html {
  const word = accepted ? 'accepted' : 'rejected';
  const lines = [
    ...violations.map(({ rule, message }) => `Rule ${rule}: ${message}`),
    ...notes.map((note) => `Note: ${note}`),
  ];
  return html`<div class="banner ${word}"><strong>${net} is ${word} under the ${policy} policy</strong>${list(lines)}</div>`;
}

function quantisationGap({ meanGap, maxGap, roundingGap }: Training['quantisation'] = {}): Content {
  if (typeof meanGap === 'number') return `${meanGap} cp, at most ${maxGap}`;
  return typeof roundingGap === 'number' && `${roundingGap.toFixed(3)} discs`;
}

export function netTable(trainings: Training[]): Html {
  const rows = trainings.map(({ name, arch, positions, metrics, manifest, net, quantisation }, number) => {
    const [last, row] = [metrics.at(-1), manifest && tableRow(manifest)];
    return [
      html`<span class="name" style="border-color: ${colourOf(number)}">${name}</span>`,
      arch,
      row && `${row.source}, ${row.quantity}`,
      net ? formatCount(positions) : `${formatCount(last?.positions ?? 0)} of ${formatCount(positions)}`,
      last?.validationLoss.toPrecision(4),
      quantisationGap(quantisation),
    ];
  });
  return table(['Net', 'Architecture', 'Data', 'Positions seen', 'Validation loss', 'Quantisation gap'], rows);
}

export function trainingCharts(trainings: Training[]): Html {
  const linesOf = (field: Exclude<keyof TimedMeasurement, 'figures'>, dashed = false): Line[] =>
    trainings.map(({ name, metrics }, number) => ({
      label: dashed ? `${name}, training` : name,
      colour: colourOf(number),
      dashed,
      points: metrics.map((line) => [line.positions, line[field] ?? null]),
    }));
  const figureChart = (title: string, figure: string): Content =>
    trainings.some(({ metrics }) => metrics[0]?.figures?.[figure] !== undefined) &&
    lineChart(
      title,
      trainings.map(({ name, metrics }, number) => ({
        label: name,
        colour: colourOf(number),
        dashed: false,
        points: metrics.map(({ positions, figures }) => [positions, figures?.[figure] ?? null]),
      })),
    );
  const losses = [...linesOf('validationLoss'), ...linesOf('trainingLoss', true)];
  return html`<div class="charts">
    ${lineChart('Validation and training (dashed) loss, log scale', losses, true)}
    ${figureChart('Held-out policy accuracy', 'policyAccuracy')}${figureChart('Held-out value loss', 'valueLoss')}
    ${lineChart('Learning rate', linesOf('learningRate'))}
    ${lineChart('Positions a second', linesOf('positionsPerSecond'))}</div>`;
}

export function matchTable(matches: Match[]): Html {
  const reach = Math.max(1, ...matches.flatMap(({ result }) => [-result.low, result.high]));
  const x = (elo: number): number => 110 + (100 * elo) / reach;
  const signed = (elo: number): string => `${elo > 0 ? '+' : ''}${Math.round(elo)}`;
  const rows = matches.map(({ candidate, result: { second, wins, draws, losses, elo, low, high, passed } }) => [
    candidate,
    second.name,
    `+${wins} =${draws} -${losses}`,
    `${signed(elo)} (${signed(low)} to ${signed(high)})`,
    html`<svg class="interval" width="220" height="18"><path class="zero" d="M110 0v18"/>
      <path d="M${x(low)} 9H${x(high)}"/><circle cx="${x(elo)}" cy="9" r="4"/></svg>`,
    passed ? 'yes' : 'no',
  ]);
  return table(['Candidate', 'Against', 'Games', 'Elo (95% interval)', '', 'Promoted'], rows);
}

export function dataCharts({ name, positions, sampled, warnings, histograms }: DataProfile): Html {
  const basis = sampled < positions && `, of which ${formatCount(sampled)} are shown`;
  const charts = Object.entries(histograms).map(([title, bars]) => barChart(title, bars));
  return html`<h3>${name} <small>${formatCount(positions)} positions${basis}</small></h3>${list(warnings)}
    <div class="charts small">${charts}</div>`;
}
