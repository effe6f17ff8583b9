// The verifier. A signature shows who made a claim; each check here tests one kind of claim by doing the work again.
import { settle } from '@ign-train/base/internal';
import { readManifest, type CheckReport } from '@ign-train/provenance';
import { checkPaths } from '@ign-train/provenance/internal';
import { isFile, openCase, type Case, type Tools } from './case.js';
import { derivationsAreRepeated } from './derivations.js';
import { differs, passed, type Outcome, type Task, type Tested, type Untested } from './findings.js';
import { gamesAreReplayed } from './games.js';
import { verifyOptions, type VerifyOptions } from './options.js';
import { runTasks } from './schedule.js';
import { trainingsAreRepeated } from './trainings.js';

/** Each plans a task for every claim of its kind, at any depth of the lineage. The policy is applied before them. */
const CHECKS = [dataSetsOpen, derivationsAreRepeated, gamesAreReplayed, trainingsAreRepeated];

export interface VerifyResult {
  /** Nothing that was tested differs. With the option `complete`, nothing is untested either. */
  verified: boolean;
  tested: Tested[];
  untested: Untested[];
  /** Give it again to replay the same games. */
  seed: number;
  /** The least chance, among the data sets that are not declared, that false positions of this share were caught. */
  detection: { share: number; chance: number } | null;
  /** About how long the rest would take, as far as its pace was seen. */
  secondsLeft: number;
  /** What `check` says. */
  report: CheckReport;
}

function policyIsMet({ accepted, policy, violations, nets: [net] }: CheckReport): Task {
  const broken = violations.map(({ rule, message }) => `rule ${rule}: ${message}`).join('; ');
  const run = accepted ? passed(`accepted under the ${policy} policy; signatures and shards match`) : differs(broken);
  return { check: 'policy', subject: net.name ?? net.path, run };
}

function dataSetsOpen({ unreadable }: Case): Task[] {
  return unreadable.map(({ folder, cause }) => ({ check: 'data', subject: folder, run: differs(cause) }));
}

function collect(tasks: Task[], outcomes: Outcome[]): Pick<VerifyResult, 'tested' | 'untested'> {
  const about = tasks.map(({ check, subject }) => ({ check, subject }));
  return {
    tested: outcomes.flatMap(({ tested }, at) => (tested ? { ...about[at], ...tested } : [])),
    untested: outcomes.flatMap(({ untested = [] }, at) => untested.map((gap) => ({ ...about[at], ...gap }))),
  };
}

export async function verifyWith(tools: Tools, net: string, given: VerifyOptions): Promise<VerifyResult> {
  const options = await settle(verifyOptions, { ...given, net });
  const { seed, forgery, complete } = options;
  const folders = options.data.filter((path) => !isFile(path));
  const external = [...(options.external ?? []), ...options.data];
  const { report, intact } = await checkPaths([net], {
    ...options,
    data: folders,
    external,
    engine: undefined,
    mayHoldOtherThings: true,
  });

  const tasks = [policyIsMet(report)];
  if (report.nets[0].sha256) {
    const found = await openCase(await readManifest(net), intact, options, tools);
    tasks.push(...CHECKS.flatMap((plan) => plan(found)));
  }
  const outcomes = await runTasks(tasks, options);

  const { tested, untested } = collect(tasks, outcomes);
  const allMatch = tested.every(({ passed }) => passed);
  const chances = outcomes.filter((_, at) => tasks[at].guardsPositions).map(({ chance = 0 }) => chance);
  return {
    verified: allMatch && !(complete && untested.length > 0),
    tested,
    untested,
    seed,
    detection: allMatch && chances.length > 0 ? { share: forgery, chance: Math.min(...chances) } : null,
    secondsLeft: untested.reduce((sum, { seconds = 0 }) => sum + seconds, 0),
    report,
  };
}
