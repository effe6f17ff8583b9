// What is asked of each statement in a lineage. `judge.ts` lists them, and `source-rules.ts` holds those of a source.
import { isSecondHand, type Claim, type ClaimsOn } from './attributions.js';
import { overallGrade } from './grades.js';
import { searchLimit, sourceName, statementLabel, suppliesScores } from '../labels.js';
import type { Manifest } from '../sign/manifest.js';
import type { Policy } from './policy.js';
import { evaluationOf, judgeBareNet, judgeSource } from './source-rules.js';
import { edgesOf, isRandomNet, type NetPredicate, type Source, type Statement } from '../sign/statements.js';
import type { Trust } from './trust.js';
import type { Findings, Verdict } from './verdict.js';
import { placeOf, type Visit } from './walk.js';
import { ranAsStated } from '../sign/workers.js';

export interface Context {
  manifest: Manifest;
  policy: Policy;
  trust: Trust;
  claimsOn: ClaimsOn;
  verdict: Verdict;
}

export type StatementCheck = (visit: Visit, findings: Findings, context: Context) => void;

/** A worker's key needs no trust of its own: the data set that lists it must have a trusted signer. */
function faultOf({ signer, by }: Claim, { trust }: Context): string | undefined {
  return by.kind === 'worker' ? trust.revocation(signer, by) : trust.fault(signer, by);
}

export function claimsThatCount(statement: Statement, context: Context): Claim[] {
  const claims = context.claimsOn(statement);
  if (statement.kind === 'worker' && faultOf(claims[0], context)) return [];
  return claims.filter((claim) => !faultOf(claim, context));
}

export const signedByTrustedKey: StatementCheck = (visit, findings, context) => {
  const { statement } = visit;
  const { manifest, trust, verdict } = context;
  const [first] = context.claimsOn(statement);
  if (claimsThatCount(statement, context).length === 0)
    return findings.unattributed(first ? faultOf(first, context)! : trust.fault(undefined, statement)!);
  const fault = statement === manifest.head && trust.fault(manifest.signer, manifest);
  if (fault) verdict.reject(4, `the manifest of ${statementLabel(statement)} ${fault}`, visit);
};

export const madeOnAllowedHardware: StatementCheck = ({ statement }, findings, context) => {
  const allowed = context.policy.hardware;
  const claims = claimsThatCount(statement, context);
  if (allowed === 'any' || claims.length === 0) return;
  const stated = claims.flatMap(({ hardware }) => hardware ?? []);
  const refused = stated.find((hardware) => !allowed.includes(hardware));
  if (stated.length === 0)
    findings.unattributed('makes no claim about its hardware; add one with "ign-train sign --hardware"');
  if (refused) findings.unattributed(`was made on "${refused}" hardware; the policy allows ${allowed.join(' or ')}`);
};

/** Until it is signed anyone can edit a statement, so a later signature makes it the endorser's word. */
export const signedByItsMaker: StatementCheck = ({ statement }, findings, context) => {
  if (isSecondHand(statement, claimsThatCount(statement, context)))
    findings.unproven('was endorsed after the work, so it is declared, not measured');
};

const lacking = (facts: Record<string, unknown>): string[] => Object.keys(facts).filter((fact) => !facts[fact]);

function lackingInNet({
  evidence,
  generation,
  architecture,
  parameters,
  toolkit,
  positionsSeen,
}: NetPredicate): string[] {
  return lacking({
    generation,
    architecture,
    'training parameters': Object.keys(parameters).length,
    ...(evidence === 'measured' && { 'toolkit version': toolkit, 'positions seen': positionsSeen !== undefined }),
  });
}

function lackingInSource(source: Source): string[] {
  const evaluation = evaluationOf(source);
  if (!suppliesScores(source) || source.origin !== undefined || evaluation === 'solver' || evaluation === 'none')
    return [];
  return lacking({
    'depth or node limit (--depth)': searchLimit(source),
    // UCI does not tell how an engine evaluates, so a measured source may lack that. The report notes it.
    'data type (--eval)': evaluation ?? source.evidence === 'measured',
  });
}

export const statesPublishedDetails: StatementCheck = ({ statement, use, role }, findings) => {
  if (use !== 'training' || role === 'earlier-stretch') return;
  const missing = new Set([
    ...(statement.kind === 'net' ? lackingInNet(statement.predicate) : []),
    ...(statement.kind === 'data-set' ? statement.predicate.sources.flatMap(lackingInSource) : []),
  ]);
  if (missing.size > 0) findings.incomplete(`does not state its ${[...missing].join(', ')}`);
};

export const inputsHaveManifests: StatementCheck = (visit, _, { policy, verdict }) => {
  const { statement } = visit;
  for (const edge of edgesOf(statement)) {
    const { role, link } = edge;
    if (link.statement || role === 'teacher') continue;
    const place = placeOf(edge, visit);
    const findings = verdict.about(statement, place);
    if (role === 'earlier-stretch' && statement.kind === 'data-set') {
      findings.unproven('went on from data that had no manifest, so it is declared, not measured');
    } else if (role === 'starting-weights' || role === 'converted-from' || role === 'earlier-stretch') {
      judgeBareNet(link, 'takes its weights from', policy, findings);
      // ign-train converts no file without a manifest, so this could be said of any bytes.
      if (role !== 'starting-weights')
        findings.unproven(`is only said to come from ${place.label}, so it is declared, not measured`);
    } else {
      findings.foreign(`uses ${place.label}, which has no manifest; make one with "ign-train data import"`);
      verdict.reject(4, `${place.label} is not signed: it has no manifest`, place);
    }
  }
};

/** Positions that neither a source nor a parent accounts for could have come from anywhere. */
export const positionsAreAccountedFor: StatementCheck = ({ statement }, findings) => {
  if (statement.kind !== 'data-set') return;
  const { positions, sources, parents } = statement.predicate;
  if (parents.some((parent) => parent.statement)) return;
  const played = sources.filter((source) => source.supplies !== 'scores');
  if (played.length === 0 || played.reduce((sum, source) => sum + source.positions, 0) < positions)
    findings.foreign('holds positions that no source accounts for');
};

export const sourcesAreAllowed: StatementCheck = (visit, _, { policy, verdict }) => {
  const { statement, use } = visit;
  if (statement.kind !== 'data-set') return;
  for (const source of statement.predicate.sources) {
    const label = `source ${sourceName(source)} (${overallGrade(source)})`;
    const findings = verdict.about(statement, { use, label, from: visit });
    judgeSource(source, statement.predicate.game, policy, findings);
  }
};

export const workersRanTheSource: StatementCheck = (visit, _, { manifest, verdict }) => {
  const { statement } = visit;
  if (statement.kind !== 'data-set') return;
  for (const link of statement.predicate.workers ?? []) {
    const worker = manifest.statements.get(link.statement) as Statement<'worker'>;
    if (statement.predicate.sources.some((source) => ranAsStated(worker.predicate, source))) continue;
    const place = placeOf({ role: 'worker', link }, visit);
    verdict.about(statement, place).foreign(`has games from ${place.label}, which ran another engine or net`);
  }
};

/** What decides a run, apart from its settings. */
function inputsOf(statement: Statement): string {
  const edges = edgesOf(statement).filter(({ role }) => role !== 'earlier-stretch' && role !== 'worker');
  const engines = statement.kind === 'data-set' ? statement.predicate.sources.map(sourceName) : [];
  return JSON.stringify([edges.map(({ role, link }) => [role, link.sha256]), engines]);
}

/** Otherwise the table and the reports, which describe the last stretch, would leave out what an earlier one used. */
export const stretchesAreOneRun: StatementCheck = ({ statement, role, from }, findings) => {
  if (role === 'earlier-stretch' && inputsOf(statement) !== inputsOf(from!.statement))
    findings.foreign(`has other inputs than ${statementLabel(from!.statement)}, which is said to go on from it`);
};

export const trainingIsAccountedFor: StatementCheck = ({ statement }, findings) => {
  if (statement.kind !== 'net') return;
  const { predicate } = statement;
  if (isRandomNet(predicate)) findings.note('is stated to have random weights, which reproduce can confirm');
  else if (predicate.training.length === 0) findings.foreign('names no training data');
  if (predicate.evidence === 'declared') findings.unproven('has a training run that is declared, not measured');
};
