import type { Architecture } from '../architecture.js';

function table(values: Int32Array, perLine: number): string {
  const lines = Array.from({ length: Math.ceil(values.length / perLine) }, (_, i) =>
    values.subarray(i * perLine, (i + 1) * perLine),
  );
  return `{\n${lines.map((line) => `  ${line.join(', ')},\n`).join('')}}`;
}

/** A whole C program that loads a net in bullet's layout and checks itself against positions.txt. */
export function cEvaluator({ name, features, width, stacks, stackOfCount }: Architecture): string {
  return `// Evaluates a ${name} net. Use this code as you like.
//   cc -O2 evaluate.c -o evaluate && ./evaluate NET < positions.txt
// Squares run a1 = 0 to h8 = 63. A piece is its type (P N B R Q K = 0 to 5), plus 8 for Black; -1 is an empty square.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = ${width}, KING_BUCKETS = ${features.buckets}, BUCKET_ROWS = ${features.blockRows}, OUTPUT_BUCKETS = ${stacks} };
enum { FIRST_ROW = ${features.unusedRows}, QA = 255, QB = 64, SCALE = 400 };

// The file, on a little-endian machine.
static struct {
  int16_t rows[KING_BUCKETS * BUCKET_ROWS][WIDTH];
  int16_t bias[WIDTH];
  int16_t output_weights[OUTPUT_BUCKETS][2][WIDTH];
  int16_t output_biases[OUTPUT_BUCKETS];
} net;

// By 64 * the viewer's colour + the viewer's king square.
static const uint8_t king_bucket[128] = ${table(features.kingBuckets, 8)};
static const uint8_t square_mask[128] = ${table(features.kingMasks, 8)};
// By 16 * the viewer's colour + piece; -1 is no input.
static const int8_t plane[32] = ${table(features.planes, 16)};
// By the number of pieces, kings included.
static const uint8_t output_bucket[33] = ${table(stackOfCount, 11)};

// An engine keeps these sums up to date: on a move it subtracts and adds only the rows of the pieces that changed,
// and starts again only when its king's bucket or mask changes.
static void accumulate(const int board[64], int colour, int16_t sums[WIDTH]) {
  int view = 64 * colour;
  while (board[view % 64] != 8 * colour + 5 && view % 64 < 63) view++;
  memcpy(sums, net.bias, sizeof net.bias);
  for (int square = 0; square < 64; square++) {
    if (board[square] < 0 || plane[16 * colour + board[square]] < 0) continue;
    int row = king_bucket[view] * BUCKET_ROWS + FIRST_ROW + 64 * plane[16 * colour + board[square]] + (square ^ square_mask[view]);
    for (int i = 0; i < WIDTH; i++) sums[i] += net.rows[row][i];
  }
}

// The raw output, for the side to move.
static int32_t evaluate(const int board[64], int side) {
  int pieces = 0;
  for (int square = 0; square < 64; square++) pieces += board[square] >= 0;
  int bucket = output_bucket[pieces < 32 ? pieces : 32];
  int32_t sum = 0;
  for (int them = 0; them < 2; them++) {
    int16_t sums[WIDTH];
    accumulate(board, side ^ them, sums);
    for (int i = 0; i < WIDTH; i++) {
      int32_t x = sums[i] < 0 ? 0 : sums[i] > QA ? QA : sums[i];
      sum += x * x * net.output_weights[bucket][them][i];
    }
  }
  return sum / QA + net.output_biases[bucket];
}

static int centipawns(int32_t raw) { return (int)((int64_t)raw * SCALE / (QA * QB)); }

int main(int argc, char **argv) {
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file || fread(&net, sizeof net, 1, file) != 1) return fputs("usage: evaluate NET < positions.txt\\n", stderr), 2;
  int wrong = 0;
  for (char line[256]; fgets(line, sizeof line, stdin);) {
    if (line[0] == '#' || !strchr(line, '|')) continue;
    static const char letters[] = "PNBRQK  pnbrqk";
    int board[64], cell = 0;
    const char *c = line;
    memset(board, -1, sizeof board);
    for (; *c && *c != ' ' && cell < 64; c++) {
      if (*c >= '1' && *c <= '8') cell += *c - '0';
      else if (strchr(letters, *c)) board[cell++ ^ 56] = (int)(strchr(letters, *c) - letters);
    }
    int32_t raw = evaluate(board, strstr(line, " b ") != NULL), expected = atoi(strchr(line, '|') + 1);
    printf("%d %d %s\\n", raw, centipawns(raw), raw == expected ? "ok" : "WRONG");
    wrong += raw != expected;
  }
  return wrong != 0;
}
`;
}
