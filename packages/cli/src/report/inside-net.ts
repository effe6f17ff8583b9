// What a model family found inside a net.
import type { Diagnosis, Exhibit } from '@ign-train/core/internal';
import { barChart } from './charts.js';
import { html, table, type Content, type Html } from './html.js';

/** The filled figures serve both colours, as the outlined ones would let the square show through. */
const FIGURES: Record<string, string> = { k: '♚', q: '♛', r: '♜', b: '♝', n: '♞', p: '♟\ufe0e' };
const DARK_SQUARES = Array.from(
  { length: 32 },
  (_, i) => `M${2 * (i % 4) + 1 - ((i >> 2) % 2)} ${i >> 2}h1v1h-1z`,
).join('');

function board(fen: string): Html {
  const squares = fen
    .split(' ')[0]
    .replaceAll('/', '')
    .replace(/\d/g, (count) => ' '.repeat(Number(count)));
  const pieces = [...squares.slice(0, 64)].map((letter, at) => {
    const figure = FIGURES[letter.toLowerCase()];
    const colour = letter < 'a' ? 'white' : 'black';
    return figure && html`<text class="${colour}" x="${(at % 8) + 0.5}" y="${(at >> 3) + 0.82}">${figure}</text>`;
  });
  return html`<svg class="board" viewBox="0 0 8 8" role="img" aria-label="${fen}"><path fill="#ecdab9" d="M0 0h8v8H0z"/>
    <path fill="#b38d68" d="${DARK_SQUARES}"/>${pieces}</svg>`;
}

function show(exhibit: Exhibit): Content {
  switch (exhibit.kind) {
    case 'table':
      return table(exhibit.headings, exhibit.rows);
    case 'bars':
      return exhibit.bars.length > 0 && barChart('', { x: exhibit.x, y: exhibit.y }, exhibit.bars);
    case 'boards':
      return html`<div class="boards">${exhibit.boards.map(
        ({ fen, caption }) =>
          html`<figure>${board(fen)}<figcaption>${caption}<code>${fen}</code></figcaption></figure>`,
      )}</div>`;
  }
}

export function insideNet(name: string, { topics }: Diagnosis, isOpen: boolean): Html {
  const parts = topics.map(
    ({ title, note, exhibits, findings }) => html`<div><h3>${title}</h3><p class="note">${note}</p>${exhibits.map(show)}
      ${findings.map((finding) => html`<p class="banner finding">${finding}</p>`)}</div>`,
  );
  return html`<details ${isOpen && 'open'}><summary>${name}</summary><div class="topics">${parts}</div></details>`;
}
