import type { CheckReport, NetReport } from './check.js';
import type { Rule, SourceSummary } from './judge.js';
import { markdownTable, markdownText, oneLine } from './labels.js';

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

function sourceLine({ use, name, evidence, positions }: SourceSummary): string {
  return `${use}: ${name}, ${positions.toLocaleString('en')} positions, ${evidence}`;
}

/** Keeps both ends, which in a chain are the parts that matter. */
function shorten(lines: string[]): string[] {
  if (lines.length <= MAX_LINES + 1) return lines;
  return [...lines.slice(0, MAX_LINES / 2), `(${lines.length - MAX_LINES} more)`, ...lines.slice(-MAX_LINES / 2)];
}

const chainLine = (chain: string[]): string => shorten(chain).join(' <- ');

function remarks({ sources, verified, notes }: NetReport): string[] {
  return [
    ...shorten(sources.map(sourceLine)),
    ...verified.map((line) => `verified: ${line}`),
    ...shorten(notes.map((note) => `note: ${note}`)),
  ];
}

/** The report as people read it. Each net ends with its verdict. */
export function formatReport({ nets, policy }: CheckReport): string {
  const lines = (net: NetReport): string[] => [
    `checked ${net.path}`,
    ...remarks(net).map((line) => `  ${line}`),
    ...net.violations.flatMap(({ rule, message, chain }) => [
      `  ${ruleLabel(rule)}: ${message}`,
      ...(chain.length > 1 ? [`    chain: ${chainLine(chain)}`] : []),
    ]),
    `${verdict(net)}: ${net.name ?? net.path} under the ${policy} policy`,
  ];
  return nets.map((net) => lines(net).map(oneLine).join('\n')).join('\n\n');
}

/** A GitHub workflow command that marks a file, or the whole job. */
export function annotation(level: 'error' | 'notice', title: string, message: string, file?: string): string {
  const escape = (text: string, special: RegExp): string => oneLine(text).replace(special, encodeURIComponent);
  const place = file === undefined ? '' : `file=${escape(file, /[%:,]/g)},`;
  return `::${level} ${place}title=${escape(title, /[%:,]/g)}::${escape(message, /%/g)}`;
}

export function githubAnnotations({ nets }: CheckReport): string[] {
  return nets.flatMap(({ path, violations, notes }) => [
    ...violations.map(({ rule, message, chain }) =>
      annotation('error', ruleLabel(rule), `${message}. Chain: ${chainLine(chain)}`, path),
    ),
    ...shorten(notes).map((note) => annotation('notice', 'not measured', note, path)),
  ]);
}

export function markdownSummary({ nets, policy }: CheckReport): string {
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
    nets.map((net) => [netLabel(net), verdict(net), rules(net)]),
  );
  return `${[`## Net provenance under the ${markdownText(policy)} policy`, table, ...nets.map(details)].join('\n\n')}\n`;
}
