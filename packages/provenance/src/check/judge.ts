// Applies a policy to every statement that a manifest's head leads to.
import { attributions } from './attributions.js';
import type { Manifest } from '../sign/manifest.js';
import type { Policy } from './policy.js';
import * as check from './statement-checks.js';
import { summarise, type Summary } from './summary.js';
import { trustIn } from './trust.js';
import { Verdict, type Violation } from './verdict.js';
import { walk } from './walk.js';

export interface Judgement extends Summary {
  violations: Violation[];
  /** What the verdict takes on somebody's word. */
  notes: string[];
  /** Some fact is only declared, or presumed. */
  restsOnDeclared: boolean;
}

const CHECKS: check.StatementCheck[] = [
  check.signedByTrustedKey,
  check.madeOnAllowedHardware,
  check.signedByItsMaker,
  check.statesPublishedDetails,
  check.inputsHaveManifests,
  check.positionsAreAccountedFor,
  check.sourcesAreAllowed,
  check.workersRanTheSource,
  check.stretchesAreOneRun,
  check.trainingIsAccountedFor,
];

export async function judge(manifest: Manifest, policy: Policy): Promise<Judgement> {
  const verdict = new Verdict(policy.requireMeasured);
  const context = {
    manifest,
    policy,
    verdict,
    trust: await trustIn(manifest, policy),
    claimsOn: attributions(manifest),
  };
  const visits = walk(manifest);
  for (const visit of visits) {
    const findings = verdict.about(visit.statement, visit);
    for (const run of CHECKS) run(visit, findings, context);
  }
  const { violations, notes, restsOnDeclared } = verdict;
  return { violations, notes: [...notes], restsOnDeclared, ...summarise(visits, context) };
}
