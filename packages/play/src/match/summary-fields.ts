import type { MatchSummary } from '../statistics/tally.js';

/** The lines that describe a match in any game. */
export function summaryFields(summary: MatchSummary): Record<string, string | undefined> {
  const { games, wins, draws, losses, score, elo, low, high, pentanomial, sprt } = summary;
  const signed = (value: number): string => `${value > 0 ? '+' : ''}${value.toFixed(1)}`;
  const verdict = sprt?.accepted ? `${sprt.accepted} accepted` : 'undecided';
  return {
    games: `${games}: ${wins} won, ${draws} drawn, ${losses} lost (${(100 * score).toFixed(1)}%)`,
    pairs: `[${pentanomial.join(', ')}]`,
    Elo: `${signed(elo)} (95% interval ${signed(low)} to ${signed(high)})`,
    SPRT:
      sprt &&
      `${verdict}: LLR ${sprt.llr.toFixed(2)} (${sprt.lower.toFixed(2)}, ${sprt.upper.toFixed(2)}) ` +
        `for ${sprt.model} Elo [${sprt.elo0}, ${sprt.elo1}]`,
  };
}
