// Markup is made only by the `html` tag, which escapes whatever is not markup already.

export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  if (content === false || content === null || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, i) => part + markupOf(values[i])).join(''));
}

/** On a narrow page, each row of a table that `folds` becomes a list, instead of scrolling. */
export function table(headings: string[], rows: Content[][], { folds = false } = {}): Html {
  const lines = rows.map(
    (row) => html`<tr>${row.map((cell, i) => html`<td data-heading="${headings[i]}">${cell}</td>`)}</tr>`,
  );
  const head = html`<tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr>`;
  return html`<div class="wide ${folds && 'folds'}"><table>${head}${lines}</table></div>`;
}

/** Nothing, where there are no items to show. */
export function section<Item>(title: string, items: Item[], show: (items: Item[]) => Content): Content {
  return items.length > 0 && html`<section><h2>${title}</h2>${show(items)}</section>`;
}
