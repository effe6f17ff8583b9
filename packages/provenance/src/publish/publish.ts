// Rule 5: the generation table and each generation's training parameters, as Markdown.
import { realpath } from 'node:fs/promises';
import { IgnError } from '@ign-train/base';
import { readLimited, writeAtomic } from '@ign-train/base/internal';
import { attributions, isDeclaredStep, type ClaimsOn } from '../check/attributions.js';
import { readHistory } from '../sign/history.js';
import {
  fileLabel,
  formatTable,
  markdownTable,
  markdownText,
  oneLine,
  roleNames,
  shortKey,
  sourceLabel,
} from '../labels.js';
import type { Manifest } from '../sign/manifest.js';
import { expandPatterns } from '../check/patterns.js';
import { findManifest, readManifest } from '../sign/read.js';
import { edgesOf, type Evidence, type Settings, type Statement, type TableRow } from '../sign/statements.js';
import { runsOf, setsBehind, tableRow } from './table.js';
import { trainingStatement } from '../sign/write.js';

const START = '<!-- ign-train:table -->';
const END = '<!-- /ign-train:table -->';
const MAX_README_BYTES = 16 << 20;

export interface GenerationTable {
  rows: (TableRow & { evidence: 'measured' | 'declared' })[];
  markdown: string;
}

interface Entry {
  row: GenerationTable['rows'][number];
  details: string[];
}

function flatten(value: unknown, name: string): [string, string][] {
  const isGroup = (item: unknown): item is object => typeof item === 'object' && item !== null;
  if (!isGroup(value) || !Object.keys(value).length || (Array.isArray(value) && !value.some(isGroup))) {
    return [[name, typeof value === 'string' ? value : JSON.stringify(value)]];
  }
  return Object.entries(value).flatMap(([key, item]) => flatten(item, name ? `${name}.${key}` : key));
}

/** A table of the values, and a code block for each that has several lines, such as another trainer's configuration. */
function parameterBlocks(parameters: Settings = {}): string[] {
  const values = Object.keys(parameters).length > 0 ? flatten(parameters, '') : [];
  const short = values.filter(([, value]) => !value.includes('\n'));
  const code = ([name, value]: [string, string]): string => {
    const fence = '`'.repeat((value.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
    const lines = value.trimEnd().replaceAll('\t', '    ').split(/\r?\n/).map(oneLine);
    return `${markdownText(name)}:\n\n${fence}\n${lines.join('\n').replace(/<!-- (?=\/?ign-train)/g, '<!--  ')}\n${fence}`;
  };
  return [
    ...(short.length > 0 ? [markdownTable(['Parameter', 'Value'], short)] : []),
    ...values.filter(([, value]) => value.includes('\n')).map(code),
  ];
}

const bullets = (lines: string[]): string => lines.map((line) => `- ${markdownText(line)}`).join('\n');

function gradeOfRun(manifest: Manifest, run: Statement<'net'>, claimsOn: ClaimsOn): Evidence {
  return isDeclaredStep(manifest, run, claimsOn) ? 'declared' : run.predicate.evidence;
}

function runBlocks(manifest: Manifest, run: Statement<'net'>, claimsOn: ClaimsOn): string[] {
  const evidence = gradeOfRun(manifest, run, claimsOn);
  const labelsIn = (set: Statement<'data-set'>): string[] => {
    const isDeclared = isDeclaredStep(manifest, set, claimsOn);
    return set.predicate.sources.map((source) =>
      sourceLabel(isDeclared ? { ...source, evidence: 'declared' } : source),
    );
  };
  const { toolkit, positionsSeen, losses, match, validation, parameters } = run.predicate;
  const inputs = edgesOf(run).map(({ role, link }) => {
    const input = manifest.statements.get(link.statement ?? '');
    if (input?.kind !== 'data-set') return `${roleNames[role]}: ${fileLabel(link)}`;
    const sources = [...new Set(setsBehind(manifest, [input], false).flatMap(labelsIn))].join('; ');
    return `${roleNames[role]}: ${fileLabel(link)}, ${input.predicate.positions} positions from ${sources}`;
  });
  const isMeasured = run.predicate.evidence === 'measured';
  return [
    bullets([
      `training run: ${run.name}, ${evidence}${toolkit && isMeasured ? ` by ign-train ${toolkit.version}` : ''}`,
      ...inputs,
      ...(isMeasured && validation.length === 0 ? ['validation data: held out of the training data'] : []),
    ]),
    ...parameterBlocks({ ...parameters, ...JSON.parse(JSON.stringify({ positionsSeen, losses, match })) }),
  ];
}

function netEntry(manifest: Manifest, net: Statement): Entry {
  const runs = runsOf(manifest, net);
  const claimsOn = attributions(manifest);
  const evidence = runs.every((run) => gradeOfRun(manifest, run, claimsOn) === 'measured') ? 'measured' : 'declared';
  const details = [
    `SHA-256 of ${markdownText(net.name)}: \`${net.sha256}\``,
    ...runs.flatMap((run) => runBlocks(manifest, run, claimsOn)),
  ];
  return { row: { ...tableRow(manifest, net), evidence }, details };
}

async function historyEntries(path: string): Promise<{ entries: Entry[]; note: string }> {
  const { head } = (await findManifest(path)) ?? {};
  const history = head?.kind === 'history' ? head.predicate : (await readHistory(path)).predicate;
  const { declaredFrom, notGiven = [], generations, signer } = history;
  const entries = generations.map(({ sha256, parameters, ...row }): Entry => {
    const digest = sha256 ? [`SHA-256 of ${markdownText(row.net)}: \`${sha256}\``] : [];
    return { row: { ...row, evidence: 'declared' }, details: [...digest, ...parameterBlocks(parameters)] };
  });
  const sentences = [
    `${generations.map(({ generation }) => generation).join(', ')}: declared from ${declaredFrom}, not measured.`,
    signer ? `The key ${shortKey(signer)} signed the declaration.` : 'The declaration is not signed.',
    ...(notGiven.length > 0 ? [`Not given: ${notGiven.join('; ')}.`] : []),
  ];
  return { entries, note: markdownText(sentences.join(' ')) };
}

/** Of two nets of one generation, the one that descends from the other is the later. Otherwise the author must choose. */
function laterOf(a: Manifest, b: Manifest, generation: string): Manifest {
  if (a.sha256 === b.sha256 || a.statements.has(b.head.id)) return a;
  if (b.statements.has(a.head.id)) return b;
  throw new IgnError(
    'AMBIGUOUS',
    `${a.name} and ${b.name} are both of the generation ${generation}; give only the best`,
  );
}

/**
 * The table for the given nets, their ancestors' generations, and history files (`.yaml`, `.yml` or `.json`).
 * It reports what the manifests say; `checkNets` says whether to believe them.
 */
export async function generationTable(patterns: string[]): Promise<GenerationTable> {
  const { paths } = await expandPatterns(patterns);
  const isHistory = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);
  const best = new Map<string, Manifest>();
  for (const path of paths.filter((path) => !isHistory(path))) {
    const manifest = await readManifest(path);
    if (!trainingStatement(manifest)) throw new IgnError('NOT_A_NET', `${path}: its manifest records no training run`);
    const { generation } = tableRow(manifest);
    best.set(generation, laterOf(best.get(generation) ?? manifest, manifest, generation));
  }

  // A generation's row comes from a net that was given, else from a history, else from the nearest ancestor.
  const entries = new Map([...best].map(([generation, manifest]) => [generation, netEntry(manifest, manifest.head)]));
  const notes: string[] = [];
  for (const path of paths.filter(isHistory)) {
    const history = await historyEntries(path);
    const added = history.entries.filter(({ row }) => !entries.has(row.generation));
    for (const entry of added) entries.set(entry.row.generation, entry);
    if (added.length > 0) notes.push(history.note);
  }
  for (const manifest of best.values()) {
    for (const statement of manifest.statements.values()) {
      const generation = trainingStatement(manifest, statement)?.predicate.generation;
      if (generation && !entries.has(generation)) entries.set(generation, netEntry(manifest, statement));
    }
  }

  const ordered = [...entries.values()].sort((a, b) =>
    a.row.generation.localeCompare(b.row.generation, 'en', { numeric: true }),
  );
  const rows = ordered.map(({ row }) => row);
  const sections = ordered.flatMap(({ row, details }) =>
    details.length > 0 ? [`#### ${markdownText(row.generation)}`, ...details] : [],
  );
  return { rows, markdown: [formatTable(rows), ...notes, ...sections].join('\n\n') };
}

/**
 * Puts `markdown` between the markers of a README, adding them at the end where there are none, and keeps every other
 * byte. Says whether the file was stale. With `dryRun` it writes nothing.
 */
export async function updateReadme(
  path: string,
  markdown: string,
  { dryRun = false } = {},
): Promise<{ stale: boolean }> {
  // Latin-1 maps bytes to characters one to one, so text in any 8-bit encoding survives.
  const text = (await readLimited(path, MAX_README_BYTES)).toString('latin1');
  if (text.includes('\0')) throw new IgnError('BAD_README', `${path}: this is not UTF-8 text; save it as UTF-8`);
  const [start, end] = [START, END].map((marker) => text.indexOf(marker));
  const hasMarkers = start >= 0 || end >= 0;
  if (hasMarkers && (start < 0 || end < start || text.lastIndexOf(START) !== start || text.lastIndexOf(END) !== end)) {
    throw new IgnError('BAD_README', `${path}: it needs one ${START}, and one ${END} after it`);
  }
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const block = Buffer.from(`${START}\n\n${markdown}\n\n${END}`.replaceAll('\n', newline)).toString('latin1');
  const updated = hasMarkers
    ? text.slice(0, start) + block + text.slice(end + END.length)
    : text + newline.repeat(text.endsWith('\n') ? 1 : 2) + block + newline;
  if (updated !== text && !dryRun) await writeAtomic(await realpath(path), Buffer.from(updated, 'latin1'));
  return { stale: updated !== text };
}
