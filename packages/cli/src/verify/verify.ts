// The verifier. A signature shows who made a claim; each check tests one kind of claim by doing the work again.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { settle, sha256File, writeOutput, type Filled } from '@ign-train/base/internal';
import { bytesOfMemoryLimit } from '@ign-train/core/internal';
import { parseDevice, prepareDevice } from '@ign-train/kernels/internal';
import { BUILTIN, findProgram } from '@ign-train/play/internal';
import type { CheckReport, Manifest, Policy } from '@ign-train/provenance';
import { checkLineage, policyOf, reportOn, statementLabel } from '@ign-train/provenance/internal';
import { isFolder, withScratchFolder } from '../data/paths.js';
import { version } from '../version.js';
import { replayScript } from '../workers.js';
import { noKnowledge, type Brief, type Knowledge } from './case.js';
import type { Tested, Untested } from './findings.js';
import { verifyOptions, type VerifyOptions } from './options.js';
import { verdictPage } from './page.js';
import { Replayer } from './replayer.js';
import type { VerifyResult } from './result.js';
import { planTasks, runTasks, type Task } from './schedule.js';
import { requirePaths } from './search.js';

const LEAST_HASHING_SECONDS = 3;
const MOST_HASHING_SECONDS = 3600;

type Settled = VerifyOptions & Filled<typeof verifyOptions> & { net: string };
type Findings = Pick<VerifyResult, 'tested' | 'untested'> & { known: Knowledge };

function policyIsMet({ accepted, policy, violations, nets: [net] }: CheckReport): Tested {
  const broken = violations.map(
    ({ rule, message }) => `rule ${rule}: ${message.replaceAll(net.path, () => basename(net.path))}`,
  );
  const detail = accepted ? `accepted under the ${policy} policy` : broken.join('; ');
  return { check: 'policy', subject: net.name ?? basename(net.path), passed: accepted, detail };
}

/** The net is hashed before the clock starts. No real one takes this long, but a sparse file of any size packs small. */
function untilTooLarge({ net, timeLimit, signal }: Settled): AbortSignal | undefined {
  if (timeLimit === undefined) return signal;
  const timer = new AbortController();
  const seconds = Math.min(Math.max(timeLimit, LEAST_HASHING_SECONDS), MOST_HASHING_SECONDS);
  setTimeout(
    () => timer.abort(new IgnError('TOO_LARGE', `${net}: too large to hash in ${seconds} seconds`)),
    1000 * seconds,
  ).unref();
  return AbortSignal.any([timer.signal, ...(signal ? [signal] : [])]);
}

/** A mistake in what the verifier gave is an error, and must not pass for the author's. */
async function briefOf(options: Settled, policy: Policy): Promise<Omit<Brief, 'head' | 'scratch'>> {
  const {
    net,
    data,
    external = [],
    engine = [],
    seed,
    games,
    forgery,
    threads,
    device,
    timeout,
    genfensArgs,
  } = options;
  await requirePaths([net, ...data, ...external]);
  if (options.html !== undefined && existsSync(options.html) && isFolder(options.html))
    throw new IgnError('BAD_PATH', `${options.html}: this is a folder, not a file`);
  await prepareDevice(device);
  const engines = [];
  for (const path of engine.filter((name) => name !== BUILTIN).map(findProgram))
    engines.push({ path, sha256: await sha256File(path) });
  const own = Object.entries(options.options ?? {}).map(([name, value]) => [
    name,
    typeof value === 'string' && !Number.isFinite(Number(value)) && existsSync(value) ? resolve(value) : value,
  ]);
  return {
    net: resolve(net),
    roots: [...data, ...external].map((path) => resolve(path)),
    policy,
    engines,
    options: Object.fromEntries(own),
    genfensArgs,
    seed,
    games,
    forgery,
    threads,
    device,
    timeout,
    isTimed: options.timeLimit !== undefined,
    memoryLimit: options.memoryLimit === undefined ? undefined : bytesOfMemoryLimit(options.memoryLimit),
  };
}

function collect(tasks: Task[], { scratch, engines, roots }: Brief): Pick<Findings, 'tested' | 'untested'> {
  const tested: Tested[] = [];
  const untested: Untested[] = [];
  // A verdict is published, so it names files and not where the verifier had them.
  const ourFolder = new RegExp(`${scratch.replace(/\W/g, '\\$&')}[\\\\/][\\w.-]+[\\\\/]`, 'g');
  const ours = [...engines.map(({ path }) => path), ...roots];
  const publish = (text: string): string =>
    ours.reduce((rest, path) => rest.replaceAll(path, () => basename(path)), text.replace(ourFolder, ''));
  for (const { check, subject, outcome = {} } of tasks) {
    const about = { check: check.name, subject: statementLabel(subject) };
    const { fault, detail = fault, gaps = [] } = outcome;
    const aside = (text: string): string => {
      const name = [about.subject, subject.name].find((name) => publish(text).startsWith(`${name}: `));
      return publish(text).slice(name ? name.length + 2 : 0);
    };
    if (detail !== undefined) tested.push({ ...about, passed: fault === undefined, detail: aside(detail) });
    for (const gap of gaps) untested.push({ ...about, ...gap, reason: aside(gap.reason) });
  }
  return { tested, untested };
}

function testClaims(manifest: Manifest, given: Omit<Brief, 'head' | 'scratch'>, options: Settled): Promise<Findings> {
  return withScratchFolder(async (scratch) => {
    const brief = { ...given, head: manifest.head.id, scratch };
    const replayer = new Replayer(replayScript, brief, options);
    const tasks = planTasks(manifest);
    try {
      await runTasks(tasks, replayer, brief, options.timeLimit);
    } finally {
      await replayer.stop();
    }
    return { ...collect(tasks, brief), known: replayer.known };
  });
}

function verdictOn({ tested, untested }: Pick<Findings, 'tested' | 'untested'>): VerifyResult['verdict'] {
  if (!tested.every(({ passed }) => passed)) return 'not verified';
  return untested.length > 0 ? 'unproved' : 'verified';
}

/** Checks a net, and tests what its manifest says by doing the work again. */
export async function verify(net: string, given: VerifyOptions): Promise<VerifyResult> {
  const options = await settle(verifyOptions, { ...given, net });
  const { seed, forgery: share, html } = options;
  const policy = await policyOf(options);
  const brief = await briefOf(options, policy);
  const { report: judged, manifest } = await checkLineage(options.net, policy, { signal: untilTooLarge(options) });
  const report = reportOn([judged], policy);
  // Nothing is replayed, or even opened, for a lineage that is not trusted.
  const found = report.accepted
    ? await testClaims(manifest!, brief, options)
    : { tested: [], untested: [], known: noKnowledge() };

  const { untested, known } = found;
  const tested = [policyIsMet(report), ...found.tested];
  const verdict = verdictOn({ tested, untested });
  const verified = verdict === 'verified';
  const hasChance = verified && known.chance !== undefined;
  const result: VerifyResult = {
    verdict,
    verified,
    tested,
    untested,
    freeChoices: known.freeChoices ?? null,
    seed,
    version,
    backend: parseDevice(options.device)?.api ?? 'cpu',
    detection: hasChance ? { share, chance: known.sampled.size > 0 ? known.chance! : 1 } : null,
    secondsLeft: untested.reduce((sum, { seconds = 0 }) => sum + seconds, 0),
    report,
  };
  if (html !== undefined) await writeOutput(html, verdictPage(result, manifest), options);
  return result;
}
