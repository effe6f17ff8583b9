// Which column of a table is which: as `--columns` says, or by a header's names, or else by the values.
import { IgnError } from '@ign-train/base';
import { quote } from '@ign-train/base/internal';
import type { Reading } from './format.js';
import { isResult, isScore, RESULT_SCALES, SCORE_SCALES, shareOf, valuesOf } from './label-columns.js';
import type { ResultScale, ScoreScale } from './label-columns.js';

export const MOVE = /^([a-h][1-8][a-h][1-8][nbrq]?|[NBRQK]?[a-h]?[1-8]?x?[a-h][1-8](=?[NBRQ])?|O-O(-O)?)[+#]?$/;

/** Matched against a name in lower case, without what is not a letter. */
const NAMES = {
  score:
    /^(white|stm|mover|engine|stockfish|sf|search)?(eval(uation)?s?|scores?|value|cp|centipawns?)(in)?(cp|centipawns|pawns|white|stm)?$/,
  mate: /^mate(in)?$/,
  result: /^(game|white|stm)?(results?|outcome|wdl|winner)(white|stm)?$/,
  move: /^(best|played)?(move|uci|san)(uci|san)?$|^(bm|line|pv)$/,
  ply: /^ply$/,
  depth: /^depth$/,
  /** Of a line in a search for several. */
  rank: /^(multipv|pv(rank|index|number|no)|rank)$/,
};
const KNOWN_OTHERS =
  /^(unnamed|index|id|game(id)?|k?nodes|nps|seldepth|(half|full)?moves?(number|clock)?|pieces|time(ms)?|key|side|turn|.*elo|.*rating|)$/;
/** Names of what may be a label, or may change the meaning of one. */
const ABOUT_LABELS = /eval|score|result|wdl|outcome|(^|is|has)mate(?!rial)|unit|bound|^pov|perspective/;
const LABEL_ROLES = ['score', 'mate', 'result'] as const;

type Role = keyof typeof NAMES;

export interface Columns extends Partial<Record<Role, number>> {
  fen: number;
  /** It says `cp` or `mate`. */
  kind?: number;
  scoreScale?: ScoreScale;
  resultScale?: ResultScale;
}

export interface Table {
  header?: string[];
  /** The first rows. */
  rows: string[][];
  fen: number;
}

export const plainName = (name = ''): string => name.toLowerCase().replace(/[^a-z]/g, '');

export function refuseTable({ input }: Reading, cause: string, example = 'score=NAME,result=NAME'): never {
  const advice = `say where the labels are with --columns "${example}", or --columns none`;
  throw new IgnError('BAD_LABELS', `${input.origin.path}: ${cause}; ${advice}`);
}

export interface GivenColumn {
  role: Role | 'fen';
  /** A name, or a number from 1. */
  column: string;
  scale?: string;
}

/** `score=eval:pawns,result=3` */
export function parseColumns(text: string): GivenColumn[] {
  if (text === 'none') return [];
  return text.split(',').map((entry) => {
    const [, role, column, scale] = /^\s*(fen|score|mate|result|move|ply)\s*=([^:]+)(?::(.*))?$/.exec(entry) ?? [];
    const scales: readonly string[] = role === 'score' ? SCORE_SCALES : role === 'result' ? RESULT_SCALES : [];
    if (role && (scale === undefined || scales.includes(scale.trim())))
      return { role: role as Role, column: column.trim(), scale: scale?.trim() };
    const forms = `score=COLUMN[:${SCORE_SCALES.join('|')}], result=COLUMN[:${RESULT_SCALES.join('|')}]`;
    throw new IgnError('BAD_ARGUMENT', `--columns: ${quote(entry)} is not ${forms}, or fen, mate, move or ply=COLUMN`);
  });
}

const widthOf = ({ rows }: Table): number => Math.max(...rows.map(({ length }) => length));

function givenColumns(reading: Reading, table: Table, text: string): Columns {
  const { header = [] } = table;
  const columns = byNames(table);
  for (const role of LABEL_ROLES) columns[role] = undefined;
  for (const { role, column: name, scale } of parseColumns(text)) {
    const named = header.findIndex((other) => other.toLowerCase() === name.toLowerCase());
    const column = named < 0 && /^\d+$/.test(name) ? Number(name) - 1 : named;
    if (column < 0 || column >= widthOf(table)) refuseTable(reading, `there is no column ${quote(name)}`);
    for (const other of Object.keys(NAMES) as Role[]) if (columns[other] === column) columns[other] = undefined;
    columns[role] = column;
    if (role === 'score') columns.scoreScale = scale as ScoreScale;
    if (role === 'result') columns.resultScale = scale as ResultScale;
  }
  return columns;
}

const saysKind = (rows: string[][], column: number): boolean =>
  shareOf(valuesOf(rows, column), (value) => /^(cp|centipawns?|mate)$/i.test(value)) > 0.5;

function byNames({ header = [], rows, fen }: Table): Columns {
  const columns: Columns = { fen };
  for (const [column, name] of header.map(plainName).entries()) {
    const role = (Object.keys(NAMES) as Role[]).find((role) => NAMES[role].test(name));
    if (saysKind(rows, column)) columns.kind = column;
    else if (role) columns[role] ??= column;
  }
  return columns;
}

function namedColumns(reading: Reading, table: Table): Columns {
  const { header, rows, fen } = table;
  const columns = byNames(table);
  for (let column = 0, width = widthOf(table); column < width; column++) {
    const name = plainName(header![column]);
    if (Object.values(columns).includes(column) || (KNOWN_OTHERS.test(name) && (name || column < fen))) continue;
    const values = valuesOf(rows, column);
    const mayBeLabel =
      (ABOUT_LABELS.test(name) && values.length > 0) ||
      NAMES.score.test(name) ||
      (columns.result === undefined && shareOf(values, isResult) > 0.8 && values.some((value) => value.length > 1)) ||
      (columns.score === undefined && shareOf(values, isScore) > 0.5);
    const which = header![column] ? quote(header![column]) : column + 1;
    if (mayBeLabel) refuseTable(reading, `the column ${which} may hold labels, and is of no known kind`);
    if (shareOf(values, isScore) > 0.5) reading.findings.warn(`the column ${which} was not read`);
  }
  return columns;
}

/** Of two columns that could hold the results, that with more than bare digits wins, and then the later. */
function resultColumn(rows: string[][], columns: number[]): number | undefined {
  const fit = (column: number): number => {
    const values = valuesOf(rows, column);
    const share = shareOf(values, isResult);
    return share < 0.8 ? 0 : share + shareOf(values, (value) => isResult(value) && !/^[+-]?\d$/.test(value)) / 10;
  };
  return columns.filter(fit).sort((a, b) => fit(b) - fit(a) || b - a)[0];
}

function unnamedColumns(reading: Reading, table: Table): Columns {
  const { rows, fen } = table;
  // A first column that rises row by row only numbers them.
  const isNumbered = rows.every((cells, row) => row === 0 || Number(cells[0]) > Number(rows[row - 1][0]));
  const all = Array.from({ length: widthOf(table) }, (_, column) => column);
  const others = all.filter((column) => column !== fen && !(column === 0 && isNumbered));
  const result = resultColumn(rows, others);
  const move = others.find((column) => shareOf(valuesOf(rows, column), (value) => MOVE.test(value)) > 0.5);
  const holds = (test: (value: string) => boolean) => (column: number) => shareOf(valuesOf(rows, column), test) > 0.25;
  const rest = others
    .filter((column) => column !== result && column !== move)
    .filter(holds((value) => /\d/.test(value)));
  if (rest.length > 1 || !rest.every(holds(isScore))) {
    const which = `column${rest.length > 1 ? 's' : ''} ${rest.map((column) => column + 1).join(', ')}`;
    refuseTable(
      reading,
      `nothing says what stands in the ${which}`,
      `score=${rest[0] + 1},result=${(result ?? rest[0] + 1) + 1}`,
    );
  }
  return { fen, result, move, score: rest[0], kind: others.find((column) => saysKind(rows, column)) };
}

export function columnsOf(reading: Reading, table: Table): Columns {
  const { columns } = reading.asked;
  if (columns !== undefined) return givenColumns(reading, table, columns);
  return table.header ? namedColumns(reading, table) : unnamedColumns(reading, table);
}
