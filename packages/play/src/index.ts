export { estimateElo, sprt } from '@ign-train/core';
export type { EloEstimate, MatchSummary, Pentanomial, SprtOptions, SprtState } from '@ign-train/core';
