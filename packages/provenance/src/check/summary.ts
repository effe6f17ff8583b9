// What a report names besides the verdict: every source, signer and opening book at any depth of a lineage.
import { isDeclaredStep } from './attributions.js';
import { gradesOf, overallGrade } from './grades.js';
import { sourceName } from '../labels.js';
import { claimsThatCount, type Context } from './statement-checks.js';
import type { Evidence, FileDigest, Grades, Hardware, Source } from '../sign/statements.js';
import type { Use, Visit } from './walk.js';

export interface SourceSummary {
  use: Use;
  name: string;
  /** The lowest grade of its engine, its net and its limit. */
  evidence: Evidence;
  positions: number;
  /** Where its statement grades each fact. */
  grades?: Grades;
}

export interface SignerSummary {
  /** The key's id. */
  key: string;
  /** `worker`: it only played games, for a data set whose signer vouches for it. */
  standing: 'trusted' | 'worker' | 'revoked' | 'not trusted';
  /** The trusted key that named it as its successor. */
  succeeds?: string;
  hardware: Hardware[];
  /** How many statements it signed as their maker, and how many it endorsed. */
  signed: number;
  endorsed: number;
}

export interface Summary {
  sources: SourceSummary[];
  signers: SignerSummary[];
  books: FileDigest[];
}

function sourcesIn(visits: Visit[], context: Context): { use: Use; source: Source }[] {
  return visits.flatMap(({ statement, use, role }) => {
    if (statement.kind !== 'data-set' || role === 'earlier-stretch') return [];
    const isDeclared = isDeclaredStep(context.manifest, statement, (step) => claimsThatCount(step, context));
    return statement.predicate.sources.map((source) => ({
      use,
      source: isDeclared ? { ...source, evidence: 'declared' } : source,
    }));
  });
}

function sumSources(sources: { use: Use; source: Source }[]): SourceSummary[] {
  const sums = new Map<string, SourceSummary>();
  for (const { use, source } of sources) {
    const facts = { use, name: sourceName(source), evidence: overallGrade(source) };
    const grades = source.grades && { grades: gradesOf(source) };
    const key = JSON.stringify([facts, grades]);
    sums.set(key, { ...facts, positions: source.positions + (sums.get(key)?.positions ?? 0), ...grades });
  }
  return [...sums.values()];
}

const STANDINGS: SignerSummary['standing'][] = ['worker', 'trusted', 'not trusted', 'revoked'];

function signersOf(visits: Visit[], { manifest, trust, claimsOn }: Context): SignerSummary[] {
  const signers = new Map<string, SignerSummary>();
  function meet(key: string, standing: SignerSummary['standing']): SignerSummary {
    const succeeds = trust.predecessor(key);
    const signer = signers.get(key) ?? { key, standing, succeeds, hardware: [], signed: 0, endorsed: 0 };
    if (STANDINGS.indexOf(standing) > STANDINGS.indexOf(signer.standing)) signer.standing = standing;
    signers.set(key, signer);
    return signer;
  }
  if (manifest.signer) meet(manifest.signer, trust.standing(manifest.signer, manifest));
  for (const statement of new Set(visits.map((visit) => visit.statement))) {
    for (const { signer: key, hardware, by } of claimsOn(statement)) {
      const standing = trust.standing(key, by);
      const signer = meet(key, by.kind === 'worker' && standing === 'not trusted' ? 'worker' : standing);
      signer[by === statement ? 'signed' : 'endorsed']++;
      if (hardware && !signer.hardware.includes(hardware)) signer.hardware.push(hardware);
    }
  }
  return [...signers.values()];
}

export function summarise(visits: Visit[], context: Context): Summary {
  const sources = sourcesIn(visits, context);
  const books = new Map(sources.flatMap(({ source: { book } }) => (book ? [[book.sha256, book] as const] : [])));
  return { sources: sumSources(sources), signers: signersOf(visits, context), books: [...books.values()] };
}
