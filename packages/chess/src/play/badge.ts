const LETTER_WIDTH = 6.4;
const PADDING = 6;

/** A README badge as SVG that needs no badge service. Both texts are our own, never a user's. */
export function badge(label: string, message: string): string {
  const [left, right] = [label, message].map((text) => Math.round(text.length * LETTER_WIDTH) + 2 * PADDING);
  const part = (text: string, x: number, width: number, colour: string): string =>
    `<rect x="${x}" width="${width}" height="20" fill="${colour}"/>` +
    `<text x="${x + PADDING}" y="14" textLength="${width - 2 * PADDING}" fill="#fff">${text}</text>`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img"`,
    ` font-family="Verdana,DejaVu Sans,sans-serif" font-size="11"><title>${label}: ${message}</title>`,
    part(label, 0, left, '#555'),
    part(message, left, right, '#0b6fa4'),
    '</svg>\n',
  ].join('');
}
