import { attributions, isDeclaredStep } from '../check/attributions.js';
import { bookLabel, fileLabel, oneLine, roleNames, shortKey, sourceLabel } from '../labels.js';
import type { Manifest } from '../sign/manifest.js';
import { edgesOf, isRandomNet, type Role, type Settings, type Statement } from '../sign/statements.js';

export interface LineageNode {
  /** A statement's id, or the digest of a file that has none. */
  id: string;
  kind: Statement['kind'] | 'file';
  name: string;
  sha256: string;
  /** The ids of the keys that signed or endorsed it. */
  signers: string[];
  /** One line each: counts, sources, evidence and hardware. */
  summary: string[];
  predicate?: Settings;
}

/** What a manifest says, as a graph. The first node is the artifact, and each edge leads to something it was made from. */
export interface Lineage {
  nodes: LineageNode[];
  edges: { from: string; to: string; role: Role }[];
}

function factsOf(statement: Statement, isDeclared: boolean): string[] {
  if (statement.kind === 'net') {
    const { architecture = 'unknown architecture', evidence } = statement.predicate;
    return [
      `${architecture}, ${isRandomNet(statement.predicate) ? 'random weights' : `training ${isDeclared ? 'declared' : evidence}`}`,
    ];
  }
  if (statement.kind === 'worker') return [`ran ${statement.predicate.engine.name ?? 'an unnamed engine'}`];
  if (statement.kind !== 'data-set') return [];
  const { positions, derivation, sources } = statement.predicate;
  const namedTeachers = sources.flatMap(({ teacher }) =>
    teacher && !teacher.sha256 ? `teacher net ${fileLabel(teacher)}` : [],
  );
  const count = `${positions.toLocaleString('en')} positions${derivation ? `, ${derivation.operation}` : ''}`;
  const labels = sources.map((source) => sourceLabel(isDeclared ? { ...source, evidence: 'declared' } : source));
  const books = sources.flatMap(({ book }) => (book ? `opening book ${bookLabel(book)}` : []));
  return [count, ...new Set([...labels, ...books]), ...namedTeachers];
}

export function lineageOf(manifest: Manifest): Lineage {
  const attributionsOf = attributions(manifest);
  const nodes = new Map<string, LineageNode>();
  const edges = new Map<string, Lineage['edges'][number]>();
  const statements = new Set([manifest.head]);
  for (const statement of statements) {
    const { id, kind, name, sha256, predicate } = statement;
    const claims = attributionsOf(statement);
    const signers = [...new Set(claims.map(({ signer }) => signer))];
    const hardware = [predicate, ...claims].find((claim) => claim.hardware)?.hardware;
    const verb = predicate.signer ? 'signed' : 'endorsed';
    const signed = signers.length > 0 ? `${verb} by ${signers.map(shortKey).join(', ')}` : 'unsigned';
    const facts = factsOf(statement, isDeclaredStep(manifest, statement, attributionsOf));
    const summary = [...facts, hardware ? `${signed}, ${hardware} hardware` : signed];
    nodes.set(id, { id, kind, name, sha256, signers, summary, predicate: { ...predicate } });
    for (const { role, link } of edgesOf(statement)) {
      const to = link.statement ?? link.sha256;
      edges.set(id + role + to, { from: id, to, role });
      if (link.statement) statements.add(manifest.statements.get(to)!);
      else if (!manifest.statements.has(to)) {
        nodes.set(to, {
          id: to,
          kind: 'file',
          name: link.name ?? 'file',
          sha256: to,
          signers: [],
          summary: ['no manifest'],
        });
      }
    }
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

/** Past this many columns a deep tree stops moving right. */
const MAX_INDENT = 120;

/** A node that several paths lead to is drawn in full once. */
export function formatTree({ nodes, edges }: Lineage): string {
  const byId = new Map(nodes.map((node) => [node.id, { node, inputs: [] as Lineage['edges'] }]));
  for (const edge of edges) byId.get(edge.from)!.inputs.push(edge);
  const drawn = new Set<string>();
  const lines: string[] = [];
  const stack = [{ id: nodes[0].id, lead: '', indent: '' }];
  while (stack.length > 0) {
    const { id, lead, indent } = stack.pop()!;
    const { node, inputs } = byId.get(id)!;
    lines.push(`${lead}${fileLabel(node)}${drawn.has(id) ? ', as above' : ''}`);
    if (drawn.has(id)) continue;
    drawn.add(id);
    for (const line of node.summary) lines.push(`${indent}${inputs.length > 0 ? '│' : ' '} ${line}`);
    inputs.toReversed().forEach(({ to, role }, fromEnd) => {
      const [branch, below] = fromEnd === 0 ? ['└─', '   '] : ['├─', '│  '];
      stack.push({
        id: to,
        lead: `${indent}${branch} ${roleNames[role]} `,
        indent: (indent + below).slice(-MAX_INDENT),
      });
    });
  }
  return lines.map(oneLine).join('\n');
}

export function formatMermaid({ nodes, edges }: Lineage): string {
  const numbers = new Map(nodes.map(({ id }, number) => [id, number]));
  const text = (line: string): string =>
    oneLine(line).replace(/[^\p{L}\p{N} .,()_-]/gu, (mark) => `#${mark.codePointAt(0)};`);
  const box = (node: LineageNode, number: number): string => {
    const label = `"${[fileLabel(node), ...node.summary].map(text).join('<br>')}"`;
    return `  n${number}${node.kind === 'data-set' ? `[(${label})]` : `[${label}]`}`;
  };
  const arrows = edges.map(({ from, to, role }) => `  n${numbers.get(to)} -->|${role}| n${numbers.get(from)}`);
  return ['flowchart TD', ...nodes.map(box), ...arrows].join('\n');
}
