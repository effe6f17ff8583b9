import type { Statement } from '../sign/statements.js';

/** Equal for data sets that hold the same games with the same labels, whatever their length, filters and score unit. */
export function gamesKey({ sha256, predicate: { sources, parents } }: Statement<'data-set'>): string {
  const [source] = sources;
  if (sources.length !== 1) return sha256;
  if (source.files?.length) return JSON.stringify(source.files.map((file) => file.sha256).sort());
  if (source.evidence !== 'measured' || source.deterministic !== true) return sha256;
  const { engine, teacher, depth, nodes, softNodes, staticEval, neighbours, seed, book, genfens, settings } = source;
  const labels = [engine?.name, engine?.options, teacher?.sha256, depth, nodes, softNodes, staticEval];
  const positions = [parents.map((parent) => parent.sha256), neighbours, seed, book?.sha256, genfens?.sha256, settings];
  return JSON.stringify([labels, positions]);
}
