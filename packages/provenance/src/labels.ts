// How reports name things.
import { gradesOf, overallGrade } from './check/grades.js';
import type { FileDigest, Grades, Role, Source, Statement, TableRow } from './sign/statements.js';

export const roleNames: Record<Role, string> = {
  training: 'training data',
  validation: 'validation data',
  'starting-weights': 'starting weights',
  teacher: 'teacher net',
  parent: 'parent data',
  'converted-from': 'converted from',
  worker: 'worker',
  'earlier-stretch': 'earlier stretch',
};

export const shortKey = (id: string): string => id.slice(0, 16);

/** A name with eight digits of the digest, unless it ends in them already. */
export function fileLabel({ name, sha256 }: Partial<FileDigest>): string {
  const digits = sha256?.slice(0, 8);
  if (!name || !digits) return name ?? digits ?? 'unnamed';
  return name.endsWith(digits) ? name : `${name} (${digits})`;
}

export function statementLabel(statement: Statement): string {
  const noun = statement.kind === 'conversion' ? 'net' : statement.kind.replace('-', ' ');
  return `${noun} ${fileLabel(statement)}`;
}

export function sourceName({ engine, origin }: Source): string {
  if (engine?.name && origin) return `${engine.name} (origin: ${origin})`;
  return engine?.name ?? origin ?? 'an unnamed source';
}

export const suppliesScores = (source: Source): boolean => source.supplies !== 'positions';

export function searchLimit({ depth, nodes, softNodes, staticEval }: Source): string | undefined {
  const limits = [
    staticEval && 'static',
    depth !== undefined && `d${depth}`,
    softNodes !== undefined && `${softNodes} soft nodes`,
    nodes !== undefined && `${nodes} nodes`,
  ];
  return limits.filter(Boolean).join(' ') || undefined;
}

/** Text from a stranger's manifest must not start a line, steer a terminal or pass for a command to a CI runner. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, '\ufffd').replaceAll('##[', '## [');
}

/** Text that stays text in Markdown, also inside a table. */
export function markdownText(text: string): string {
  return oneLine(text.replace(/\s+/g, ' ')).replace(/[\\`*[\]<>|&~]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');
}

export function markdownTable(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [header, header.map(() => '---'), ...rows.map((row) => row.map(markdownText))].map(line).join('\n');
}

/** Rows under the six headings that Igel's README uses. */
export function formatTable(rows: TableRow[]): string {
  return markdownTable(
    ['Generation', 'Architecture', 'Source of data', 'Quantity', 'Data type', 'Best network'],
    rows.map((row) => [row.generation, row.architecture, row.source, row.quantity, row.dataType, row.net]),
  );
}

/** `engine measured, limit declared` */
export function gradesLabel(grades: Grades): string {
  return Object.entries(grades)
    .map(([fact, grade]) => `${fact === 'scoreUnit' ? 'score unit' : fact} ${grade}`)
    .join(', ');
}

export const bookLabel = ({ name = 'unnamed', sha256 }: FileDigest): string => `${name}, SHA-256 ${sha256}`;

/** `Igel 2.6.0, d8, HCE (measured)` */
export function sourceLabel(source: Source): string {
  const { supplies = 'both', evaluation, evidence, solvedEmpties, neighbours, generator, genfens } = source;
  const facts = [
    sourceName(source),
    searchLimit(source),
    evaluation !== 'none' && evaluation?.toUpperCase(),
    solvedEmpties && `last ${solvedEmpties} empties solved`,
    generator && 'its own generator',
    genfens && 'its own openings',
    neighbours ? "neighbours of the parent's positions" : supplies !== 'both' && `${supplies} only`,
  ];
  const grade = overallGrade(source) === evidence ? evidence : gradesLabel(gradesOf(source));
  return `${facts.filter(Boolean).join(', ')} (${grade})`;
}
