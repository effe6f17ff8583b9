/** Edit distance, where swapping two neighbours is one edit. */
function distance(a: string, b: string): number {
  const rows = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      rows[i][j] = Math.min(
        rows[i - 1][j] + 1,
        rows[i][j - 1] + 1,
        rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
        swapped ? rows[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return rows[a.length][b.length];
}

/** ` (did you mean "epochs"?)` for the choice nearest to a misspelt word, or nothing when none is near. */
export function didYouMean(word: string, choices: readonly string[]): string {
  const plain = (name: string): string => name.slice(0, 100).toLowerCase().replace(/[-_ ]/g, '');
  const [nearest] = choices
    .map((choice) => ({ choice, edits: distance(plain(word), plain(choice)) }))
    .sort((a, b) => a.edits - b.edits);
  return nearest && nearest.edits <= Math.max(1, nearest.choice.length / 3)
    ? ` (did you mean "${nearest.choice}"?)`
    : '';
}
