// Who stands behind each statement of a manifest. Whether to trust them is for `trust.ts` to say.
import { stretchStatements } from './grades.js';
import type { Manifest } from '../sign/manifest.js';
import type { Hardware, Statement } from '../sign/statements.js';

export interface Claim {
  signer: string;
  hardware?: Hardware;
  /** The statement itself, or an endorsement of it. */
  by: Statement;
}

export type ClaimsOn = (statement: Statement) => Claim[];

function groupBySubject(statements: Iterable<Statement>, kind: Statement['kind']): Map<string, Statement[]> {
  const groups = new Map<string, Statement[]>();
  for (const statement of statements) {
    if (statement.kind !== kind) continue;
    for (const { digest } of statement.body.subject) {
      if (!groups.has(digest.sha256)) groups.set(digest.sha256, []);
      groups.get(digest.sha256)!.push(statement);
    }
  }
  return groups;
}

/** For a key, itself and every key that it follows. */
export function keyLines(statements: Iterable<Statement>): (key: string) => Set<string> {
  const successions = groupBySubject(statements, 'succession');
  const lines = new Map<string, Set<string>>();
  return (key) => {
    if (lines.has(key)) return lines.get(key)!;
    const line = new Set([key]);
    for (const later of line) for (const { predicate } of successions.get(later) ?? []) line.add(predicate.signer!);
    lines.set(key, line);
    return line;
  };
}

/**
 * A statement's own signature first. An endorsement can add a signer to an unsigned statement, a successor to a signed
 * one, and a hardware claim where there is none. It can replace nothing. A worker's missing claim may come from another
 * key, its author's.
 */
export function attributions({ statements }: Manifest): ClaimsOn {
  const endorsements = groupBySubject(statements.values(), 'endorsement');
  const lineOf = keyLines(statements.values());
  return (statement) => {
    const { signer: own, hardware } = statement.predicate;
    const later = (endorsements.get(statement.id) ?? [])
      .map((by): Claim => ({ signer: by.predicate.signer!, hardware: hardware ?? by.predicate.hardware, by }))
      .filter(({ signer }) => own === undefined || lineOf(signer).has(own) || statement.kind === 'worker');
    return own ? [{ signer: own, hardware, by: statement }, ...later] : later;
  };
}

/** Whether only endorsements vouch for a statement. */
export function isSecondHand(statement: Statement, claims: Claim[]): boolean {
  return claims.length > 0 && claims.every(({ by }) => by !== statement);
}

/** Whether a step is somebody's word whatever it says of itself, because one of its stretches is. */
export function isDeclaredStep(manifest: Manifest, step: Statement, claimsOn: ClaimsOn): boolean {
  return stretchStatements(manifest, step).some((stretch) => {
    const { resumed } = stretch.predicate;
    return isSecondHand(stretch, claimsOn(stretch)) || (resumed !== undefined && !resumed.statement);
  });
}
