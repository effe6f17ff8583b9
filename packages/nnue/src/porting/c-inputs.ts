// A net's input tables read as C.
import type { Architecture, Relation } from '../architecture.js';
import { PIECE_NAMES, THREAT_KEYS, type ThreatInputs } from '../description/types.js';
import { THREAT_SIZES } from '../relations.js';
import { cTable, indented } from './c-text.js';

const ATTACKS = `// Whether a piece attacks a square, on an empty board if \`board\` is null. The pawns of side 1 attack downward.
static int attacks(int type, int side, int from, int to, const int *board) {
  int files = abs(to % 8 - from % 8), ranks = abs(to / 8 - from / 8), steps = files > ranks ? files : ranks;
  if (type == 0) return from >= 8 && from < 56 && files == 1 && to / 8 - from / 8 == (side ? -1 : 1);
  if (type == 1) return files * ranks == 2;
  if (type == 5 || steps == 0) return steps == 1;
  if (files == ranks ? type == 3 : type == 2 || (files && ranks)) return 0;
  for (int i = 1; board && i < steps; i++) if (board[from + i * (to - from) / steps] >= 0) return 0;
  return 1;
}
`;

function numberThreats({ targets, mutual, order = [...THREAT_KEYS] }: ThreatInputs): string[] {
  const lists = PIECE_NAMES.map((name) => PIECE_NAMES.map((_, i) => PIECE_NAMES.indexOf(targets[name]?.[i] as never)));
  const isUsed = 'from > to || type != attacker || (type == 0 && targetSide == attackerSide)';
  return [
    `static const int targets[6][6] = {${lists.map((list) => `{${list.join(', ')}}`).join(', ')}};`,
    'int row = 0;',
    ...order.map((key) => `for (int ${key} = 0; ${key} < ${THREAT_SIZES[key]}; ${key}++)`),
    '{',
    '  int type = targets[attacker][target];',
    '  if (type < 0 || !attacks(attacker, attackerSide, from, to, NULL)) continue;',
    '  row++;',
    `  ${mutual === 'once' ? `if (${isUsed}) ` : ''}threats_row[attacker + 6 * attackerSide][type + 6 * targetSide][from][to] = row;`,
    '}',
  ];
}

const NUMBER_PAIRS = [
  'for (int high = 1; high < 96; high++)',
  '  for (int low = 0; low < high; low++)',
  '    if (abs(high % 8 - low % 8) < 2) pairs_row[high / 48 * 6][low / 48 * 6][8 + high % 48][8 + low % 48] = high * (high - 1) / 2 + low + 1;',
];

const addRow = (weights: string, psqt: string | false): string[] => [
  `for (int i = 0; i < WIDTH; i++) sums[i] += ${weights}[(long)row * WIDTH + i];`,
  ...(psqt ? [`psqt_sum += ${psqt}[row * OUTPUT_BUCKETS + bucket];`] : []),
];

function addRelation({ kind, weights, psqt }: Relation, hasPsqt: boolean): string[] {
  const attacks = kind === 'threats' ? ' || !attacks(board[from] % 8, board[from] / 8, from, to, board)' : '';
  return [
    'for (int from = 0; from < 64; from++) for (int to = 0; to < 64; to++) {',
    `  if (board[from] < 0 || board[to] < 0${attacks}) continue;`,
    `  int mask = ${weights}_mask[view], row = ${weights}_row[SEEN(board[from])][SEEN(board[to])][from ^ mask][to ^ mask] - 1;`,
    '  if (row < 0) continue;',
    ...addRow(weights, hasPsqt && psqt).map((line) => `  ${line}`),
    '}',
  ];
}

function relationTables({ relations, description: { inputs } }: Architecture): string {
  if (!relations.length) return '';
  const tables = relations.map(
    ({ weights, masks }) => `static const uint8_t ${weights}_mask[128] = ${cTable(masks, 8)};
static int ${weights}_row[12][12][64][64];
`,
  );
  return `
// By two pieces, each its type plus 6 if it is the viewer's enemy, and their masked squares: the row plus 1, or 0 for none.
#define SEEN(piece) ((piece) % 8 + 6 * ((piece) / 8 != colour))
${tables.join('')}${inputs.threats ? ATTACKS : ''}
static void number_rows(void) {
${indented([...(inputs.threats ? numberThreats(inputs.threats) : []), ...(inputs.pawnPairs ? NUMBER_PAIRS : [])])}
}
`;
}

/** `accumulate`, and for a net with threats or pawn pairs `number_rows`, which must run before it. */
export function cInputs(architecture: Architecture): string {
  const { features, relations, hasPsqt } = architecture;
  return `// By 64 * the viewer's colour + the viewer's king square.
static const uint8_t king_bucket[128] = ${cTable(features.kingBuckets, 8)};
static const uint8_t square_mask[128] = ${cTable(features.kingMasks, 8)};
// By 16 * the viewer's colour + piece; -1 is no input.
static const int8_t plane[32] = ${cTable(features.planes, 16)};
${relationTables(architecture)}
// An engine keeps these sums up to date: on a move it subtracts and adds only the rows that changed, and starts again
// only when its king's bucket or mask changes. Gives the PSQT's sum.
static int32_t accumulate(const int board[64], int colour, int bucket, int16_t sums[WIDTH]) {
  int view = 64 * colour;
  int32_t psqt_sum = 0;
  while (board[view % 64] != 8 * colour + 5 && view % 64 < 63) view++;
  memcpy(sums, l0b, sizeof l0b);
  for (int square = 0; square < 64; square++) {
    if (board[square] < 0 || plane[16 * colour + board[square]] < 0) continue;
    int row = king_bucket[view] * BUCKET_ROWS + FIRST_ROW + 64 * plane[16 * colour + board[square]] + (square ^ square_mask[view]);
${indented([...addRow('l0w', hasPsqt && 'psqt').map((line) => `  ${line}`), '}', ...relations.flatMap((relation) => addRelation(relation, hasPsqt))])}
  return ${hasPsqt ? '' : '(void)bucket, '}psqt_sum;
}
`;
}
