// Charts are figures that carry their numbers as JSON. In the browser, one fixed script draws them with uPlot.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { DRAW } from './draw.js';
import { html, type Html } from './html.js';

export interface Line {
  label: string;
  /** One of the page's, which differ between light and dark. */
  colour: number;
  dashed?: boolean;
  points: [x: number, y: number | null][];
}

/** The names of the axes, with their units. */
interface Axes {
  x: string;
  y: string;
}

const COLOURS = 7;

export const colourOf = (number: number): string => `--line-${number % COLOURS}`;

function figure(title: string, chart: object, legend?: Html): Html {
  return html`<figure data-chart="${JSON.stringify(chart)}"><figcaption>${title}</figcaption>
    <div class="plot"><output></output></div>${legend}</figure>`;
}

/** A linear y axis includes 0. Lines that share a label share their entry in the legend. */
export function lineChart(title: string, axes: Axes & { isLog?: boolean }, lines: Line[]): Html {
  const entries = [...new Map(lines.map((line) => [line.label, line])).values()].map(
    ({ label, colour, dashed }) =>
      html`<li><i style="border-top: 2px ${dashed ? 'dashed' : 'solid'} var(${colourOf(colour)})"></i>${label}</li>`,
  );
  const drawn = lines.map((line) => ({ ...line, colour: colourOf(line.colour) }));
  return figure(title, { ...axes, lines: drawn }, html`<ul class="legend">${entries}</ul>`);
}

/** Bars with numbers for labels stand on a numeric axis, and must be evenly spaced. */
export function barChart(title: string, axes: Axes, bars: [label: string | number, value: number][]): Html {
  return figure(title, { ...axes, bars });
}

export function chartAssets(): { script: string; style: string } {
  const read = (name: string): string => readFileSync(createRequire(import.meta.url).resolve(`uplot/${name}`), 'utf8');
  const script = `/*\n${read('LICENSE')}*/\n${read('dist/uPlot.iife.min.js')}${DRAW}`;
  // A browser hashes a script after it has turned its line ends into LF.
  return { script: script.replaceAll('\r\n', '\n'), style: read('dist/uPlot.min.css') };
}
