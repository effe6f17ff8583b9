// Applies a policy to every statement that a manifest's head leads to.
import { attributions } from './endorsements.js';
import { fileLabel, roleNames, searchLimit, shortKey, sourceName, statementLabel, suppliesScores } from './labels.js';
import type { Manifest } from './manifest.js';
import type { Policy } from './policy.js';
import { evaluationOf, judgeBareNet, judgeSource, type Findings } from './source-rules.js';
import {
  edgesOf,
  isRandomNet,
  type Attribution,
  type DataSetPredicate,
  type Evidence,
  type Source,
  type Statement,
} from './statements.js';
import { ranAsStated } from './workers.js';

export type Rule = 1 | 2 | 3 | 4 | 5;

export interface Violation {
  rule: Rule;
  message: string;
  /** The shortest way from the checked net to the cause. */
  chain: string[];
}

export interface SourceSummary {
  use: 'training' | 'validation';
  name: string;
  evidence: Evidence;
  positions: number;
}

export interface Judgement {
  violations: Violation[];
  /** What the verdict takes on somebody's word. */
  notes: string[];
  /** Every source at any depth of the lineage. */
  sources: SourceSummary[];
}

/** More say nothing new, and each carries a chain that may be thousands long. */
const MAX_VIOLATIONS_PER_RULE = 50;

/** A statement is visited once for each use, however many paths lead to it. */
interface Visit {
  statement: Statement;
  use: SourceSummary['use'];
  label: string;
  from?: Visit;
}

function keyFault(signer: string | undefined, policy: Policy): string | undefined {
  if (signer === undefined) return 'is not signed; its author can sign it with "ign-train sign"';
  if (policy.revokedKeys.includes(signer)) return `is signed by the revoked key ${shortKey(signer)}`;
  if (policy.trustedKeys.includes(signer)) return undefined;
  const hint = policy.trustedKeys.length === 0 ? '; name the keys that you trust with --trust' : '';
  return `is signed by the key ${shortKey(signer)}, which is not trusted${hint}`;
}

/** Rule 4. */
function attributionFault(claims: Attribution[], policy: Policy): string | undefined {
  const trusted = claims.filter(({ signer }) => !keyFault(signer, policy));
  if (trusted.length === 0) return keyFault(claims[0]?.signer, policy);
  return hardwareFault(trusted, policy);
}

/** Rule 4 for a worker. Its key needs no trust of its own: the data set that lists it must have a trusted signer. */
function workerFault([own, ...later]: Attribution[], policy: Policy): string | undefined {
  if (policy.revokedKeys.includes(own.signer!)) return keyFault(own.signer, policy);
  return hardwareFault([own, ...later.filter(({ signer }) => !keyFault(signer, policy))], policy);
}

function hardwareFault(claims: Attribution[], { hardware: allowed }: Policy): string | undefined {
  if (allowed === 'any') return undefined;
  const stated = claims.flatMap(({ hardware }) => hardware ?? []);
  if (stated.length === 0) return 'makes no claim about its hardware; add one with "ign-train sign --hardware"';
  const refused = stated.find((hardware) => !allowed.includes(hardware));
  return refused && `was made on "${refused}" hardware; the policy allows ${allowed.join(' or ')}`;
}

/** Rule 5: what the published table and parameters would lack. */
function missingFacts(statement: Statement): string[] {
  const lacking = (facts: Record<string, unknown>): string[] => Object.keys(facts).filter((fact) => !facts[fact]);
  if (statement.kind === 'net') {
    const { evidence, generation, architecture, parameters, toolkit, positionsSeen } = statement.predicate;
    return lacking({
      generation,
      architecture,
      'training parameters': Object.keys(parameters).length,
      ...(evidence === 'measured' && { 'toolkit version': toolkit, 'positions seen': positionsSeen !== undefined }),
    });
  }
  if (statement.kind !== 'data-set') return [];
  return statement.predicate.sources.filter(suppliesScores).flatMap((source) => {
    const evaluation = evaluationOf(source);
    // UCI does not tell how an engine evaluates, so a measured source may lack that. The report notes it.
    const isSearch = source.origin === undefined && evaluation !== 'solver' && evaluation !== 'none';
    return isSearch
      ? lacking({
          'depth or node limit (--depth)': searchLimit(source),
          'data type (--eval)': evaluation ?? source.evidence === 'measured',
        })
      : [];
  });
}

/** Positions that neither a source nor a parent accounts for could have come from anywhere. */
function isAccountedFor({ positions, sources, parents }: DataSetPredicate, manifest: Manifest): boolean {
  const played = sources.filter((source) => source.supplies !== 'scores');
  if (parents.some(({ statement = '' }) => manifest.statements.has(statement))) return true;
  return played.length > 0 && played.reduce((sum, source) => sum + source.positions, 0) >= positions;
}

export function judge(manifest: Manifest, policy: Policy): Judgement {
  const attributionsOf = attributions(manifest);
  const violations: Violation[] = [];
  const notes = new Set<string>();
  const sources = new Map<string, SourceSummary>();
  const reported = new Set<string>();
  const counts = [0, 0, 0, 0, 0, 0];

  function reject(rule: Rule, message: string, visit: Visit, last?: string): void {
    if (reported.has(rule + message) || ++counts[rule] > MAX_VIOLATIONS_PER_RULE) return;
    reported.add(rule + message);
    const chain = last ? [last] : [];
    for (let step: Visit | undefined = visit; step; step = step.from) chain.push(step.label);
    violations.push({ rule, message, chain: chain.reverse() });
  }

  function findingsAt(visit: Visit, use: Visit['use'], last?: string): Findings {
    const say = (message: string): string => `${statementLabel(visit.statement)} ${message}`;
    const foreign = (message: string): void => reject(use === 'training' ? 1 : 2, say(message), visit, last);
    return {
      foreign,
      excluded: (message) => reject(3, say(message), visit, last),
      unproven: (message) =>
        policy.requireMeasured ? foreign(`${message}; the policy demands measured evidence`) : notes.add(say(message)),
    };
  }

  function visitSource(visit: Visit, source: Source): void {
    const [{ use }, name, { evidence }] = [visit, sourceName(source), source];
    const key = `${use} ${evidence} ${name}`;
    sources.set(key, { use, name, evidence, positions: source.positions + (sources.get(key)?.positions ?? 0) });
    judgeSource(source, policy, findingsAt(visit, use, `source ${name} (${evidence})`));
  }

  const { head } = manifest;
  const visits = new Map<string, Visit>([
    [`training${head.id}`, { statement: head, use: 'training', label: statementLabel(head) }],
  ]);
  for (const visit of visits.values()) {
    const { statement } = visit;
    const [label, findings] = [statementLabel(statement), findingsAt(visit, visit.use)];
    const fault = (statement.kind === 'worker' ? workerFault : attributionFault)(attributionsOf(statement), policy);
    if (fault) reject(4, `${label} ${fault}`, visit);
    else if (statement === head && keyFault(manifest.signer, policy)) {
      reject(4, `the manifest of ${label} ${keyFault(manifest.signer, policy)}`, visit);
    }
    const missing = visit.use === 'training' ? [...new Set(missingFacts(statement))] : [];
    if (missing.length > 0) reject(5, `${label} does not state its ${missing.join(', ')}`, visit);

    if (statement.kind === 'data-set') {
      if (!isAccountedFor(statement.predicate, manifest))
        findings.foreign('holds positions that no source accounts for');
      for (const source of statement.predicate.sources) visitSource(visit, source);
    } else if (statement.kind === 'net') {
      if (isRandomNet(statement.predicate))
        notes.add(`${label} is stated to have random weights, which reproduce can confirm`);
      else if (statement.predicate.training.length === 0) findings.foreign('names no training data');
      if (statement.predicate.evidence === 'declared')
        findings.unproven('has a training run that is declared, not measured');
    }

    for (const { role, link } of edgesOf(statement)) {
      const use = role === 'validation' ? role : visit.use;
      const step = `${roleNames[role]} ${fileLabel(link)}`;
      const parent = manifest.statements.get(link.statement ?? '');
      if (parent?.kind === 'worker' && statement.kind === 'data-set') {
        const isStated = statement.predicate.sources.some((source) => ranAsStated(parent.predicate, source));
        if (!isStated) findingsAt(visit, use, step).foreign(`has games from ${step}, which ran another engine or net`);
      }
      if (parent) {
        if (!visits.has(use + parent.id))
          visits.set(use + parent.id, { statement: parent, use, label: step, from: visit });
      } else if (role === 'starting-weights' || role === 'converted-from') {
        judgeBareNet(link, 'takes its weights from', policy, findingsAt(visit, use, step));
      } else if (role !== 'teacher') {
        findingsAt(visit, use, step).foreign(
          `uses ${step}, which has no manifest; make one with "ign-train data import"`,
        );
        reject(4, `${step} is not signed: it has no manifest`, visit, step);
      }
    }
  }
  return { violations: violations.sort((a, b) => a.rule - b.rule), notes: [...notes], sources: [...sources.values()] };
}
