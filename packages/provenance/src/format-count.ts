/** Three significant digits: `812`, `45.1k`, `2.3b`. */
export function formatCount(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const [unit, suffix] = (
    [
      [1e9, 'b'],
      [1e6, 'm'],
      [1e3, 'k'],
    ] as const
  ).find(([size]) => rounded >= size) ?? [1, ''];
  return `${Number((rounded / unit).toPrecision(3))}${suffix}`;
}
