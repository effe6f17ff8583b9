import type { CheckReport, NetReport } from './check.js';
import { bookLabel, gradesLabel, markdownTable, markdownText, oneLine, shortKey } from '../labels.js';
import type { Skipped } from './patterns.js';
import type { SignerSummary, SourceSummary } from './summary.js';
import type { Rule } from './verdict.js';

const MAX_LINES = 20;

const ruleNames: Record<Rule, string> = {
  1: 'training data',
  2: 'validation data',
  3: 'excluded version',
  4: 'signature and hardware',
  5: 'published details',
};

const ruleLabel = (rule: Rule): string => `rule ${rule} (${ruleNames[rule]})`;
const netLabel = ({ path, name }: NetReport): string => (name ? `${name} (${path})` : path);
const verdict = ({ accepted }: NetReport): string => (accepted ? 'accepted' : 'rejected');
const caveat = ({ accepted, restsOnDeclared }: NetReport): string =>
  accepted && restsOnDeclared ? ', resting on declared facts' : '';

function sourceLine({ use, name, evidence, positions, grades = {} }: SourceSummary): string {
  const isMixed = Object.values(grades).some((grade) => grade !== evidence);
  const facts = isMixed ? ` (${gradesLabel(grades)})` : '';
  return `${use}: ${name}, ${positions.toLocaleString('en')} positions, ${evidence}${facts}`;
}

function signerLine({ key, standing, succeeds, hardware, signed, endorsed }: SignerSummary): string {
  const facts = [
    succeeds ? `${standing} as the successor of ${shortKey(succeeds)}` : standing,
    signed > 0 && `signed ${signed}`,
    endorsed > 0 && `endorsed ${endorsed}`,
    hardware.length > 0 && `${hardware.join(' and ')} hardware`,
  ];
  return `signer: ${key}, ${facts.filter(Boolean).join(', ')}`;
}

const skippedLine = ({ path, reason }: Skipped): string => `skipped ${path}: ${reason}`;

/** Keeps both ends, which in a chain are the parts that matter. */
function shorten(lines: string[]): string[] {
  if (lines.length <= MAX_LINES + 1) return lines;
  return [...lines.slice(0, MAX_LINES / 2), `(${lines.length - MAX_LINES} more)`, ...lines.slice(-MAX_LINES / 2)];
}

const chainLine = (chain: string[]): string => shorten(chain).join(' <- ');

function remarks({ sources, signers = [], books = [], verified, notes }: NetReport): string[] {
  return [
    ...shorten(sources.map(sourceLine)),
    ...signers.map(signerLine),
    ...books.map((book) => `opening book: ${bookLabel(book)}`),
    ...verified.map((line) => `verified: ${line}`),
    ...shorten(notes.map((note) => `note: ${note}`)),
  ];
}

/** The report as people read it. Each net ends with its verdict. */
export function formatReport({ nets, policy, skipped = [] }: CheckReport): string {
  const lines = (net: NetReport): string[] => [
    `checked ${net.path}`,
    ...remarks(net).map((line) => `  ${line}`),
    ...net.violations.flatMap(({ rule, message, chain }) => [
      `  ${ruleLabel(rule)}: ${message}`,
      ...(chain.length > 1 ? [`    chain: ${chainLine(chain)}`] : []),
    ]),
    `${verdict(net)}: ${net.name ?? net.path} under the ${policy} policy${caveat(net)}`,
  ];
  const blocks = [skipped.map(skippedLine), ...nets.map(lines)].filter((block) => block.length > 0);
  return blocks.map((block) => block.map(oneLine).join('\n')).join('\n\n');
}

/** A GitHub workflow command that marks a file, or the whole job. */
export function annotation(level: 'error' | 'notice', title: string, message: string, file?: string): string {
  const escape = (text: string, special: RegExp): string => oneLine(text).replace(special, encodeURIComponent);
  const place = file === undefined ? '' : `file=${escape(file, /[%:,]/g)},`;
  return `::${level} ${place}title=${escape(title, /[%:,]/g)}::${escape(message, /%/g)}`;
}

export function githubAnnotations({ nets, skipped = [] }: CheckReport): string[] {
  const unchecked = skipped.map((entry) => annotation('notice', 'not checked', skippedLine(entry), entry.path));
  const findings = nets.flatMap(({ path, violations, notes }) => [
    ...violations.map(({ rule, message, chain }) =>
      annotation('error', ruleLabel(rule), `${message}. Chain: ${chainLine(chain)}`, path),
    ),
    ...shorten(notes).map((note) => annotation('notice', 'not measured', note, path)),
  ]);
  return [...findings, ...unchecked];
}

export function markdownSummary({ nets, policy, skipped = [] }: CheckReport): string {
  const rules = ({ violations }: NetReport): string => [...new Set(violations.map(({ rule }) => rule))].join(', ');
  const details = (net: NetReport): string => {
    const broken = net.violations.map(
      ({ rule, message, chain }) => `${ruleLabel(rule)}: ${message}. Chain: ${chainLine(chain)}`,
    );
    const items = [...broken, ...remarks(net)].map((line) => `- ${markdownText(line)}`);
    return `### ${markdownText(netLabel(net))}\n\n${items.join('\n')}`;
  };
  const table = markdownTable(
    ['Net', 'Verdict', 'Rules broken'],
    nets.map((net) => [netLabel(net), verdict(net) + caveat(net), rules(net)]),
  );
  const unchecked = skipped.map((entry) => `- ${markdownText(skippedLine(entry))}`).join('\n');
  return `${[`## Net provenance under the ${markdownText(policy)} policy`, table, ...(unchecked ? [unchecked] : []), ...nets.map(details)].join('\n\n')}\n`;
}
