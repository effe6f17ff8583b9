import { fileLabel, roleNames, statementLabel } from '../labels.js';
import type { Manifest } from '../sign/manifest.js';
import { edgesOf, type Link, type Role, type Statement } from '../sign/statements.js';

/** Whatever is reached through validation data has that use, at any depth. */
export type Use = 'training' | 'validation';

/** A step on the shortest way from the checked artifact. */
export interface Place {
  use: Use;
  label: string;
  from?: Visit;
}

export interface Visit extends Place {
  statement: Statement;
  /** Of the edge that led here. The artifact itself has none. */
  role?: Role;
}

export function placeOf({ role, link }: { role: Role; link: Link }, from: Visit): Place {
  return { use: role === 'validation' ? role : from.use, label: `${roleNames[role]} ${fileLabel(link)}`, from };
}

/** Every statement that the head leads to, nearest first, and once for each use however many paths reach it. */
export function walk({ head, statements }: Manifest): Visit[] {
  const visits = new Map<string, Visit>([[head.id, { statement: head, use: 'training', label: statementLabel(head) }]]);
  for (const visit of visits.values()) {
    for (const edge of edgesOf(visit.statement)) {
      const statement = statements.get(edge.link.statement ?? '');
      if (!statement) continue;
      const place = placeOf(edge, visit);
      // Unfinished work may also be an input in its own right, and is then judged in full.
      const key = `${place.use} ${edge.role === 'earlier-stretch'} ${statement.id}`;
      if (!visits.has(key)) visits.set(key, { ...place, statement, role: edge.role });
    }
  }
  return [...visits.values()];
}

export function chainTo(place: Place): string[] {
  const chain: string[] = [];
  for (let step: Place | undefined = place; step; step = step.from) chain.push(step.label);
  return chain.reverse();
}

type DataVisit = Visit & { statement: Statement<'data-set'> };

/** Every finished data set of a lineage, once, nearest first. Its use is training wherever it has that one too. */
export function dataSetsOf(manifest: Manifest): DataVisit[] {
  const sets = new Map<string, DataVisit>();
  for (const visit of walk(manifest)) {
    if (visit.statement.kind !== 'data-set' || visit.role === 'earlier-stretch') continue;
    if (sets.get(visit.statement.id)?.use !== 'training') sets.set(visit.statement.id, visit as DataVisit);
  }
  return [...sets.values()];
}

/** Every net that a lineage uses, in the form in which it was used. */
export function netsOf(manifest: Manifest): Statement[] {
  const used = walk(manifest).filter(({ role }) => role !== 'earlier-stretch' && role !== 'converted-from');
  return [...new Set(used.map(({ statement }) => statement))].filter(
    ({ kind }) => kind === 'net' || kind === 'conversion',
  );
}
