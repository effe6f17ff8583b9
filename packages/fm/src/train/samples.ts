import type { Sampler } from '@ign-train/core/internal';
import { FM_SAMPLE_WORDS } from '@ign-train/kernels/internal';
import { Board } from '@ign-train/reversi';
import { type ReversiBlock, BLACK, boardWords, countBits, SCALE } from '@ign-train/reversi/internal';

/** A sample is the four words of a board, then the score in 1/128 disc (16 bits), the result (8), the ply (7) and whether the score is exact. */
export const reversiSampler = (marksExact = true): Sampler => ({
  words: FM_SAMPLE_WORDS,
  keyWords: 4,
  select({ block, rows }, samples) {
    const boards = boardWords(block as ReversiBlock);
    const { score, result, exact } = block.columns;
    let at = 0;
    for (let next = 0; next < rows.length; next++) {
      const row = rows[next];
      const moverLow = (samples[at] = boards[4 * row]);
      const moverHigh = (samples[at + 1] = boards[4 * row + 1]);
      const otherLow = (samples[at + 2] = boards[4 * row + 2]);
      const otherHigh = (samples[at + 3] = boards[4 * row + 3]);
      const ply = countBits(moverLow | otherLow, moverHigh | otherHigh) - 4;
      // Only a shard from another program can hold these, and they would index outside the tables.
      if (ply < 0 || (moverLow & otherLow) | (moverHigh & otherHigh)) continue;
      samples[at + 4] =
        (Math.round(SCALE * score[row]) & 0xffff) |
        ((result[row] & 0xff) << 16) |
        (ply << 24) |
        (marksExact ? exact[row] << 31 : 0);
      at += FM_SAMPLE_WORDS;
    }
    return at / FM_SAMPLE_WORDS;
  },
});

interface Sample {
  board: Board;
  score: number;
  result: number;
  isExact: boolean;
}

export function readSample(samples: Uint32Array, number: number): Sample {
  const at = number * FM_SAMPLE_WORDS;
  const labels = samples[at + 4];
  return {
    board: new Board(samples[at] | 0, samples[at + 1] | 0, samples[at + 2] | 0, samples[at + 3] | 0, BLACK),
    score: ((labels << 16) >> 16) / SCALE,
    result: (labels << 8) >> 24,
    isExact: labels >>> 31 === 1,
  };
}
