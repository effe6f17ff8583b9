import type { Lineage, Source } from '@ign-train/provenance';
import { html, table, type Html } from './html.js';

const BOX = { width: 270, height: 88, across: 390, down: 104 };
const LINE_CHARACTERS = 42;
const MAX_NODES = 60;

/** Each node's longest distance from the net, so that every arrow points the same way. */
function distances({ nodes, edges }: Lineage): Map<string, number> {
  const distance = new Map(nodes.map(({ id }) => [id, 0]));
  for (let pass = 0; pass < nodes.length; pass++)
    for (const { from, to } of edges) distance.set(to, Math.max(distance.get(to)!, distance.get(from)! + 1));
  return distance;
}

const shortened = (line: string): string =>
  line.length > LINE_CHARACTERS ? `${line.slice(0, LINE_CHARACTERS - 1)}…` : line;

/** Of the whole lineage, whatever the graph has room for. */
function signersAndBooks({ nodes }: Lineage): Html | false {
  const signers = new Set(nodes.flatMap(({ signers }) => signers));
  const sources = nodes.flatMap(({ predicate }) => (predicate?.sources as Source[] | undefined) ?? []);
  const books = new Map(sources.flatMap(({ book }) => (book ? [[book.sha256, book.name ?? ''] as const] : [])));
  const rows = [
    ...[...signers].map((key) => ['Signing key', key]),
    ...[...books].map(([sha256, name]) => [`Opening book ${name}`, sha256]),
  ];
  return rows.length > 0 && table(['Behind this net', 'SHA-256'], rows);
}

/** The net on the left, and to its right what it was made from. */
export function lineageGraph(lineage: Lineage): Html {
  const nodes = lineage.nodes.slice(0, MAX_NODES);
  const shown = new Set(nodes.map(({ id }) => id));
  const edges = lineage.edges.filter(({ from, to }) => shown.has(from) && shown.has(to));
  const heights: number[] = [];
  const places = new Map<string, { x: number; y: number }>();
  for (const [id, column] of distances({ nodes, edges })) {
    heights[column] = (heights[column] ?? 0) + 1;
    // Columns are staggered, so that an arrow that skips one is not hidden behind its boxes.
    places.set(id, { x: 1 + column * BOX.across, y: 1 + (heights[column] - 1 + (column % 2) * 0.7) * BOX.down });
  }

  const arrows = edges.map(({ from, to, role }) => {
    const made = places.get(from)!;
    const input = places.get(to)!;
    const x = input.x;
    const y = input.y + BOX.height / 2;
    const endX = made.x + BOX.width;
    const endY = made.y + BOX.height / 2;
    const turn = endX + (BOX.across - BOX.width) / 2;
    return html`<path d="M${x} ${y}H${turn + 50}C${turn} ${y} ${turn} ${endY} ${endX} ${endY}m7 -4l-7 4l7 4"/>
      <text class="role" x="${turn}" y="${(y + endY) / 2 + 3}">${role}</text>`;
  });
  const boxes = nodes.map(({ id, kind, name, summary }) => {
    const { x, y } = places.get(id)!;
    const lines = [
      name,
      ...(summary.length > 3 ? [...summary.slice(0, 2), `and ${summary.length - 2} more`] : summary),
    ];
    const texts = lines.map((line, i) => html`<text x="${x + 10}" y="${y + 20 + 19 * i}">${shortened(line)}</text>`);
    return html`<g class="${kind}"><title>${[name, ...summary].join('\n')}</title>
      <rect x="${x}" y="${y}" width="${BOX.width}" height="${BOX.height}" rx="6"/>${texts}</g>`;
  });
  const width = Math.max(...[...places.values()].map(({ x }) => x)) + BOX.width + 1;
  const height = Math.max(...[...places.values()].map(({ y }) => y)) + BOX.height + 1;
  const hidden = lineage.nodes.length - nodes.length;
  // A wide graph shrinks a little before it scrolls.
  const size = html`viewBox="0 0 ${width} ${height}" style="max-width: ${width}px; min-width: ${0.75 * width}px"`;
  return html`<div class="wide"><svg class="lineage" ${size}>${arrows}${boxes}</svg></div>
    ${hidden > 0 && html`<p>${hidden} older ancestors are left out; <code>ign-train lineage</code> lists them.</p>`}
    ${signersAndBooks(lineage)}`;
}
