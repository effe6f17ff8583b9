// Rules 1 to 3: which engines and nets may stand behind data.
import { fileLabel, sourceName, suppliesScores } from './labels.js';
import { ignPolicy, NO_NET, recognise, type Policy } from './policy.js';
import type { EngineRule, KnownBinary } from './policy-schema.js';
import type { FileDigest, Source } from './statements.js';
import { afterName, inRange, placeVersion, type Version } from './versions.js';

/** Where the rules send what they find. */
export interface Findings {
  /** Breaks rule 1, or rule 2 on the way through validation data. */
  foreign(message: string): void;
  /** Breaks rule 3. */
  excluded(message: string): void;
  /** Rests on somebody's word: a note, or a violation where the policy demands measured evidence. */
  unproven(message: string): void;
}

interface Identity {
  /** Every entry of the policy for this engine. */
  rules: EngineRule[];
  version?: Version;
  /** The net that this release comes with. */
  releaseNet?: string;
}

const identities = new WeakMap<Policy, Map<string, Identity>>();

/** Remembered, because a lineage repeats a few names thousands of times. */
function identify(name: string, policy: Policy): Identity {
  const known = identities.get(policy) ?? new Map<string, Identity>();
  if (!known.has(name)) identities.set(policy, known.set(name, parseIdentity(name, policy)));
  return known.get(name)!;
}

function parseIdentity(name: string, policy: Policy): Identity {
  const rules = policy.engines.filter((rule) => afterName(name, rule.name) !== undefined);
  if (rules.length === 0) return { rules };
  const nets = rules.flatMap((rule) => rule.nets ?? []);
  const ranges = [...rules, ...nets]
    .map((rule) => rule.versions ?? '')
    .concat(rules.flatMap((rule) => rule.exclude ?? []));
  const version = placeVersion(afterName(name, rules[0].name)!, ranges);
  return { rules, version, releaseNet: version && nets.find(({ versions }) => inRange(version, versions))?.net };
}

/** The kind of evaluation behind a source's scores, where it is stated or follows from a net or an Igel release. */
export function evaluationOf(source: Source): Source['evaluation'] {
  if (source.evaluation) return source.evaluation;
  if (!suppliesScores(source)) return 'none';
  const net = source.teacher ?? identify(source.engine?.name ?? '', ignPolicy).releaseNet;
  return net === undefined ? undefined : net === NO_NET ? 'hce' : 'nnue';
}

/** Judges a net that has no statement of its own. */
export function judgeBareNet(net: Partial<FileDigest>, use: string, policy: Policy, findings: Findings): void {
  const known = recognise(policy, net);
  if (!known) findings.foreign(`${use} ${fileLabel(net)}, which is not a known net and has no manifest`);
  else if (known.by === 'prefix') findings.unproven(`${use} ${known.as}, matched by only eight digits of its digest`);
}

function judgeVersion(name: string, identity: Identity, isKnownBinary: boolean, findings: Findings): void {
  const { rules, version } = identity;
  if (!version) {
    const matters = rules.some((rule) => rule.versions ?? rule.exclude ?? rule.nets);
    if (matters && !isKnownBinary) {
      findings.foreign(`comes from ${name}, whose version cannot be placed and whose binary the policy does not know`);
    }
    return;
  }
  if (rules.some((rule) => rule.exclude?.some((range) => inRange(version, range)))) {
    findings.excluded(`comes from ${name}, a version that the policy excludes`);
  }
  if (!rules.some((rule) => inRange(version, rule.versions ?? ''))) {
    findings.foreign(`comes from ${name}; the policy allows ${rules.map((rule) => rule.versions).join(' or ')}`);
  }
}

const plainOption = (name: string): string => name.toLowerCase().replace(/\s/g, '');
const NET_OPTION = /^(evalfile|nnuefile|nnue(net)?path|netfile|networkfile|weightsfile)/;

function judgeEvaluation(
  source: Source,
  name: string,
  { binary, releaseNet }: { binary?: KnownBinary; releaseNet?: string },
  policy: Policy,
  findings: Findings,
): void {
  const { teacher, evaluation, engine } = source;
  const use = `comes from ${name} using the net`;
  const netOptions = Object.keys(engine?.options ?? {}).filter((option) => NET_OPTION.test(plainOption(option)));
  if (netOptions.length > (teacher ? 1 : 0)) {
    return findings.foreign(`comes from ${name} with ${netOptions.join(' and ')} set to a net that is not identified`);
  }
  if (teacher) {
    // A teacher with a statement is judged when the walk reaches it.
    if (!teacher.statement) judgeBareNet(teacher, use, policy, findings);
    if (teacher.evidence === 'declared')
      findings.unproven(`${use} ${fileLabel(teacher)}, which is declared, not measured`);
    // Naming a net cannot overrule what the policy knows to be inside the binary; loading one from a file can.
    if (teacher.evidence === 'file' || binary?.net === undefined) return;
  }
  const net = binary?.net ?? releaseNet;
  const usesNet = evaluation === 'nnue' || evaluation === 'fm' || evaluation === 'zero';
  if (net === NO_NET) {
    if (usesNet) findings.foreign(`comes from ${name}, which has no net, yet its evaluation is given as ${evaluation}`);
  } else if (net === undefined) {
    if (usesNet || !evaluation) findings.unproven(`comes from ${name}; the net inside it, if any, was not identified`);
  } else if (!recognise(policy, { name: net }) && !recognise(policy, { sha256: net })) {
    const way = binary?.net ? 'that binary holds' : 'no other net is named, and that release comes with';
    findings.foreign(`comes from ${name}; ${way} the net ${net}, which is not a known net`);
  } else if (binary?.net === undefined) {
    findings.unproven(`comes from ${name}, whose net was not identified; it is presumed to be that release's, ${net}`);
  }
}

/** Each message reads on from the name of the data set. */
export function judgeSource(source: Source, policy: Policy, findings: Findings): void {
  const binary = policy.knownBinaries.find(({ sha256 }) => sha256 === source.engine?.sha256);
  const name = binary?.engine ?? source.engine?.name;
  if (source.evidence === 'declared') {
    findings.unproven(`comes from ${sourceName(source)}, which is declared, not measured`);
  }
  if (name === undefined) {
    if (source.origin === undefined)
      findings.foreign('does not say which engine it comes from; import it with --source');
    else if (!policy.origins.includes(source.origin))
      findings.foreign(`comes from ${source.origin}, which the policy does not allow`);
    if (source.teacher && !source.teacher.statement) judgeBareNet(source.teacher, 'used the net', policy, findings);
    return;
  }
  const identity = identify(name, policy);
  if (identity.rules.length === 0) {
    if (policy.origins.includes(name)) return;
    const allowed = [...new Set([...policy.engines.map((rule) => rule.name), ...policy.origins])];
    return findings.foreign(`comes from ${name}; the policy allows only ${allowed.join(', ')}`);
  }
  judgeVersion(name, identity, binary !== undefined, findings);
  if (policy.requireKnownBinary && !binary)
    findings.foreign(`comes from a binary of ${name} that the policy does not know`);
  for (const option of Object.keys(source.engine?.options ?? {})) {
    if (policy.forbiddenOptions.map(plainOption).includes(plainOption(option))) {
      findings.foreign(`comes from ${name} with the forbidden option ${option} set`);
    }
  }
  judgeEvaluation(source, name, { binary, releaseNet: identity.releaseNet }, policy, findings);
}
