// A net read as a C program.
import type { Operation } from '@ign-train/kernels/internal';
import type { Architecture } from '../architecture.js';
import { walk } from '../walk.js';
import { cInputs } from './c-inputs.js';
import { cLoader } from './c-loader.js';
import { cFloat, cTable, indented } from './c-text.js';

/** `value * multiply / divide >> shift`, without the steps that do nothing. */
function scaled(value: string, multiply: number, divide: number, shift: number): string {
  const product = `${value}${multiply === 1 ? '' : ` * (int64_t)${multiply}`}${divide === 1 ? '' : ` / ${divide}`}`;
  return shift ? `(${product} >> ${shift})` : product;
}

/** The body of `evaluate`. Each vector is named by its place in the list. */
function forwardLines({ operations, layers }: Architecture): string[] {
  const lines: string[] = [];
  function each({ isFloat, size }: Operation, at: number, ...body: string[]): string {
    const last = `x${at}[i] = ${body.pop()};`;
    const loop = `for (int i = 0; i < ${size}; i++)`;
    lines.push(`${isFloat ? 'float' : 'int32_t'} x${at}[${size}];`);
    lines.push(
      ...(body.length ? [`${loop} {`, ...[...body, last].map((line) => `  ${line}`), '}'] : [`${loop} ${last}`]),
    );
    return `x${at}`;
  }
  const limited = ({ isFloat }: Operation, value: string, max: number): string =>
    `CLIP(${value}, ${isFloat ? cFloat(max) : max})`;
  const product = ({ isFloat }: Operation, a: string, b: string, shift: number): string =>
    isFloat ? `${a} * ${b}` : scaled(`(int64_t)${a} * ${b}`, 1, 1, shift);

  const raw = walk<string>(operations, {
    accumulate: (step, at) => each(step, at, 'sums[i / WIDTH][i % WIDTH]'),
    psqt: (step, at) => each(step, at, '*psqt_part'),
    clip: (step, at, x) => each(step, at, limited(step, scaled(`${x}[i]`, 1, 1, step.shift), step.max)),
    square: (step, at, x) => each(step, at, limited(step, product(step, `${x}[i]`, `${x}[i]`, step.shift), step.max)),
    pairwise(step, at, x) {
      const half = step.size / step.parts;
      return each(
        step,
        at,
        `int first = i / ${half} * ${half} + i;`,
        product(step, `${x}[first]`, `${x}[first + ${half}]`, step.shift),
      );
    },
    hardSwish: (step, at, x) => each(step, at, `${x}[i] * CLIP(${x}[i] * (1.0f / 6) + 0.5f, 1.0f)`),
    dense(step, at, x) {
      const { inputs, paddedInputs, outputs } = layers[step.layer];
      const row = `int row = bucket * ${outputs} + i;`;
      const bias = `l${step.layer + 1}b[row]`;
      const addUp = (input: string): string =>
        `for (int j = 0; j < ${inputs}; j++) sum += ${input} * l${step.layer + 1}w[row * ${paddedInputs} + j];`;
      if (operations[step.from].isFloat) return each(step, at, row, `float sum = ${bias};`, addUp(`${x}[j]`), 'sum');
      const sum = scaled('(int32_t)sum', 1, step.sumDivide, step.sumShift);
      const result = step.isFloat
        ? `(float)(${sum}) * ${cFloat(step.sumFactor)} + ${bias}`
        : `${sum} + ${scaled(bias, step.biasMultiply, step.biasDivide, 0)}`;
      return each(step, at, row, 'uint32_t sum = 0;', addUp(`(uint32_t)${x}[j]`), result);
    },
    rescale: (step, at, x) => each(step, at, scaled(`${x}[i]`, step.multiply, step.divide, step.shift)),
    toFloat: (step, at, x) => each(step, at, `(float)${x}[i] * ${cFloat(step.factor)}`),
    slice: (step, at, x) => each(step, at, `${x}[${step.start} + i]`),
    concat(step, at, x, other) {
      const { size } = operations[step.from];
      return each(step, at, `i < ${size} ? ${x}[i] : ${other}[i - ${size}]`);
    },
    add: (step, at, x, other) => each(step, at, `${x}[i] ${step.sign < 0 ? '-' : '+'} ${other}[i]`),
  }).at(-1);
  return [...lines, `return ${raw}[0];`];
}

function valueExpression({
  operations,
  value: { multiply, divide, shift, psqtApart },
  valueScale,
}: Architecture): string {
  if (operations.at(-1)!.isFloat) return `(int)(raw * ${cFloat(Math.fround(valueScale))})`;
  const step = (part: string): string => scaled(`(int)((double)${part} * ${multiply} / ${divide})`, 1, 1, shift);
  return psqtApart ? `${step('psqt_part')} + ${step('(raw - psqt_part)')}` : step('raw');
}

/** A whole program that loads the net's file and checks itself against positions.txt. */
export function cEvaluator(architecture: Architecture): string {
  const { name, features, relations, width, outputBuckets, outputBucketOfCount, operations } = architecture;
  const { isFloat } = operations.at(-1)!;
  const rawType = isFloat ? 'float' : 'int32_t';
  return `// Evaluates a ${name} net. Use this code as you like.
//   cc -O2 -ffp-contract=off evaluate.c -o evaluate && ./evaluate NET < positions.txt
// Squares run a1 = 0 to h8 = 63. A piece is its type (P N B R Q K = 0 to 5), plus 8 for Black; -1 is an empty square.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = ${width}, BUCKET_ROWS = ${features.blockRows}, FIRST_ROW = ${features.unusedRows}, OUTPUT_BUCKETS = ${outputBuckets} };
#define CLIP(x, max) ((x) < 0 ? 0 : (x) > (max) ? (max) : (x))

${cLoader(architecture)}
${cInputs(architecture)}
// By the number of pieces, kings included.
static const uint8_t output_bucket[33] = ${cTable(outputBucketOfCount, 11)};

// The raw output for the side to move, and the PSQT's part of it.
static ${rawType} evaluate(const int board[64], int side, int32_t *psqt_part) {
  int pieces = 0;
  for (int square = 0; square < 64; square++) pieces += board[square] >= 0;
  int bucket = output_bucket[pieces < 32 ? pieces : 32];
  int16_t sums[2][WIDTH];
  *psqt_part = (accumulate(board, side, bucket, sums[0]) - accumulate(board, !side, bucket, sums[1])) / 2;
${indented(forwardLines(architecture))}
}

int main(int argc, char **argv) {
  if (argc != 2 || !load(argv[1])) return fputs("usage: evaluate NET < positions.txt\\n", stderr), 2;
${relations.length ? '  number_rows();\n' : ''}  int wrong = 0;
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
    int32_t psqt_part;
    ${rawType} raw = evaluate(board, strstr(line, " b ") != NULL, &psqt_part);
    double error = raw - atof(strchr(line, '|') + 1);
    int value = ${valueExpression(architecture)};
    int is_right = ${isFloat ? 'error * error < 1e-10' : 'error == 0'};
    printf("${isFloat ? '%.9g' : '%d'} %d %s\\n", raw, value, is_right ? "ok" : "WRONG");
    wrong += !is_right;
  }
  return wrong != 0;
}
`;
}
