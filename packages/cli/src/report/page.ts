import { createHash } from 'node:crypto';
import { lineageOf } from '@ign-train/provenance';
import { chartAssets } from './charts.js';
import type { DataProfile } from './data-profile.js';
import type { Run, Training } from './gather.js';
import { html, Html, section } from './html.js';
import { lineageGraph } from './lineage-graph.js';
import { dataCharts, matchTable, netTable, trainingCharts, verdictBanner } from './sections.js';

const STYLE = `
body { font: 14px/1.45 system-ui, sans-serif; color: #1f2328; background: #fff; max-width: 1200px; margin: 20px auto; padding: 0 20px }
h1 { font-size: 22px } h2 { font-size: 17px; margin: 24px 0 8px } h3 { font-size: 14px; margin: 12px 0 4px }
small, figcaption, th { color: #57606a; font-size: 13px; font-weight: normal }
ul { margin: 4px 0; padding-left: 20px; overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: 5px 16px 5px 0; border-bottom: 1px solid #d8dee4 }
figure { margin: 0; min-width: 0 }
.wide { overflow-x: auto }
.name { border-left: 10px solid; padding-left: 6px; white-space: nowrap }
.banner { padding: 10px 14px; margin: 8px 0; border-radius: 6px; background: #f1f3f5 }
.accepted { background: #dcf5e3 } .rejected { background: #ffe3e0 }
.charts { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)) }
.charts.small { grid-template-columns: repeat(auto-fit, minmax(240px, 1fr)) }
.u-legend { font-size: 12px } .u-legend th, .u-legend td { border: 0; font-size: 12px }
.interval { display: block; stroke: #0072b2; fill: #0072b2; stroke-width: 2 } .zero { stroke: #8c959f; stroke-width: 1 }
.lineage { font-size: 11px } .lineage path { fill: none; stroke: #8c959f }
.lineage rect { fill: #ddeefb; stroke: #8c959f } .data-set rect { fill: #f6f8fa } .file rect { fill: #fff8c5 }
.lineage g text:first-of-type { font-weight: bold } .role { text-anchor: middle; fill: #57606a; stroke: #fff; stroke-width: 5; paint-order: stroke }
`;

export interface PageContent {
  title: string;
  /** What a run that has not ended was doing. */
  status?: string;
  runs: Run[];
  data: DataProfile[];
}

/** The net that was judged, or else the latest. */
function mainNet({ trainings, verdict }: Run): Training[] {
  const finished = trainings.filter(({ manifest }) => manifest);
  const judged = finished.filter(({ name }) => name === verdict?.net);
  return (judged.length > 0 ? judged : finished).slice(-1);
}

export function renderPage({ title, status, runs, data }: PageContent): string {
  const { script, style } = chartAssets();
  // Should escaping ever fail, the page still runs no other script and fetches nothing.
  const digest = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${digest}'`;
  const trainings = runs.flatMap((run) => run.trainings);
  const matches = runs.flatMap((run) => run.matches);
  const lineages = runs.flatMap(mainNet).map(({ manifest }) => lineageGraph(lineageOf(manifest!)));
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title} · ign-train</title>
<style>${new Html(style + STYLE)}</style>
<h1>${title}</h1>
${status && html`<div class="banner">${status}</div>`}
${runs.map(({ verdict }) => verdict && verdictBanner(verdict))}
${section('Nets', trainings, netTable)}
${section('Training', trainings, trainingCharts)}
${section('Matches', matches, matchTable)}
${section('Data', data, (profiles) => profiles.map(dataCharts))}
${section('Lineage', lineages, (graphs) => graphs)}
<script>${new Html(script)}</script>
</html>
`.markup;
}
