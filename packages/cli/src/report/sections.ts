import { formatCount } from '@ign-train/base/internal';
import type { TimedMeasurement } from '@ign-train/core/internal';
import { tableRow } from '@ign-train/provenance/internal';
import { barChart, colourOf, lineChart, type Line } from './charts.js';
import type { DataProfile } from './data-profile.js';
import { findingsOf } from './findings.js';
import type { Training, Verdict } from './gather.js';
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
    const last = metrics.at(-1);
    const row = manifest && tableRow(manifest);
    return [
      html`<span class="name" style="border-color: var(${colourOf(number)})">${name}</span>`,
      arch,
      row && `${row.source}, ${row.quantity}`,
      net ? formatCount(positions) : `${formatCount(last?.positions ?? 0)} of ${formatCount(positions)}`,
      last?.validationLoss.toPrecision(4),
      quantisationGap(quantisation),
    ];
  });
  return table(['Net', 'Architecture', 'Data', 'Positions seen', 'Validation loss', 'Quantisation gap'], rows, {
    folds: true,
  });
}

export function findingsBanner(training: Training): Content {
  const findings = findingsOf(training);
  const title = html`<strong>Out of the ordinary in ${training.name}</strong>`;
  return findings.length > 0 && html`<div class="banner finding">${title}${list(findings)}</div>`;
}

export function trainingCharts(trainings: Training[]): Html {
  type Reading = (line: TimedMeasurement) => number | undefined;
  const linesOf = (read: Reading, what?: string, dashed = false): Line[] =>
    trainings.map(({ name, metrics }, colour) => ({
      label: what && trainings.length === 1 ? what : [name, what?.toLowerCase() ?? []].flat().join(', '),
      colour,
      dashed,
      points: metrics.map((line) => [line.positions, read(line) ?? null]),
    }));
  const chart = (title: string, y: string, lines: Line[], isLog = false): Content =>
    lines.some(({ points }) => points.some(([, value]) => value !== null)) &&
    lineChart(title, { x: 'Positions seen', y, isLog }, lines);
  const losses = [
    ...linesOf((line) => line.validationLoss, 'Validation'),
    ...linesOf((line) => line.trainingLoss, 'Training', true),
  ];
  return html`<div class="charts">
    ${chart('Loss', 'Loss a position (log scale)', losses, true)}
    ${chart(
      'Held-out policy accuracy',
      'Best move found (%)',
      linesOf(({ figures }) => figures && 100 * figures.policyAccuracy),
    )}
    ${chart(
      'Held-out value loss',
      'Loss a position',
      linesOf(({ figures }) => figures?.valueLoss),
    )}
    ${chart(
      'Learning rate',
      'Learning rate',
      linesOf((line) => line.learningRate),
    )}
    ${chart(
      'Speed',
      'Positions a second',
      linesOf((line) => line.positionsPerSecond),
    )}</div>`;
}

export function dataCharts({ name, positions, sampled, warnings, charts }: DataProfile): Html {
  const basis = sampled < positions && `, of which ${formatCount(sampled)} are shown`;
  const figures = charts.map(({ title, axis, width, bins, beyond }) => {
    const notes = [width > 1 && `in bins of ${width}`, beyond >= 0.05 && `${beyond.toFixed(1)}% beyond`];
    return barChart([title, ...notes].filter(Boolean).join(', '), { x: axis, y: 'Positions (%)' }, bins);
  });
  return html`<h3>${name} <small>${formatCount(positions)} positions${basis}</small></h3>
    ${warnings.map((warning) => html`<p class="banner finding">${warning}</p>`)}<div class="charts small">${figures}</div>`;
}
