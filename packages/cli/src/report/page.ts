import { createHash } from 'node:crypto';
import { lineageOf } from '@ign-train/provenance';
import { chartAssets } from './charts.js';
import type { DataProfile } from './data-profile.js';
import type { Run, Training } from './gather.js';
import { html, Html, section } from './html.js';
import { insideNet } from './inside-net.js';
import { lineageGraph } from './lineage-graph.js';
import { matchCharts, matchTable } from './matches.js';
import { dataCharts, findingsBanner, netTable, trainingCharts, verdictBanner } from './sections.js';
import { STYLE } from './style.js';

const TITLE_END = ' · ign-train</title>';

export const isOurPage = (text: string): boolean => text.includes(TITLE_END);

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
  const diagnosed = trainings.filter(({ diagnosis }) => diagnosis?.topics.length);
  // Of each folder, the net that counts, or else the one that never became a net.
  const featured = runs.flatMap((run) => [...run.trainings.slice(-1), ...mainNet(run)].slice(-1));
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}${new Html(TITLE_END)}
<style>${new Html(style + STYLE)}</style>
<h1>${title}</h1>
${status && html`<div class="banner">${status}</div>`}
${runs.map(({ verdict }) => verdict && verdictBanner(verdict))}
${featured.map(findingsBanner)}
${section('Nets', trainings, netTable)}
${section('Training', trainings, trainingCharts)}
${section('Matches', matches, () => [matchTable(matches), matches.map(matchCharts)])}
${section('Inside the net', diagnosed, () => diagnosed.map((one) => insideNet(one.name, one.diagnosis!, featured.includes(one))))}
${section('Data', data, (profiles) => profiles.map(dataCharts))}
${section('Lineage', lineages, (graphs) => graphs)}
<script>${new Html(script)}</script>
</html>
`.markup;
}
