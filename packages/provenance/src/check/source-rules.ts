// Rules 1 to 3: which engines, nets and books may stand behind data.
import { isDisclosure, NAME_ADVICE, unreadWords } from './engine-names.js';
import { gradesOf } from './grades.js';
import { fileLabel, searchLimit, sourceName, suppliesScores } from '../labels.js';
import { ignPolicy, NO_NET, recognise, type Policy } from './policy.js';
import type { EngineRule, KnownBinary } from './policy-schema.js';
import type { FileDigest, Source } from '../sign/statements.js';
import type { Findings } from './verdict.js';
import { afterName, inRange, placeVersion, type Version } from './versions.js';

/** What a policy makes of an engine's name. */
interface Identity {
  /** Every entry of the policy for this engine. */
  rules: EngineRule[];
  /** The name from its version on. */
  details: string;
  version?: Version;
  /** The net that this release comes with, or each that it may. */
  releaseNets: string[];
}

/** A source as the checks see it. `name` is the known binary's, or else the stated one. */
interface Case extends Identity {
  source: Source;
  name?: string;
  binary?: KnownBinary;
  policy: Policy;
}

type SourceCheck = (found: Case, findings: Findings) => void;

function parseIdentity(name: string, policy: Policy): Identity {
  // `Igel HCE 3.6.12` is Igel, built without a net.
  const asHandcrafted = (rule: EngineRule): string | undefined => afterName(name, `${rule.name} HCE`);
  const detailsBy = (rule: EngineRule): string | undefined => afterName(name, rule.name) ?? asHandcrafted(rule);
  const rules = policy.engines.filter((rule) => detailsBy(rule) !== undefined);
  if (rules.length === 0) return { rules, details: '', releaseNets: [] };
  const details = detailsBy(rules[0])!;
  const nets = rules.flatMap((rule) => rule.nets ?? []);
  const ranges = [...rules, ...nets]
    .map((rule) => rule.versions ?? '')
    .concat(rules.flatMap((rule) => rule.exclude ?? []));
  const version = placeVersion(details, ranges);
  const release = version && nets.find(({ versions }) => inRange(version, versions));
  const stated = release ? [release.net, ...(release.or ? [release.or] : [])] : [];
  return { rules, details, version, releaseNets: asHandcrafted(rules[0]) === undefined ? stated : [NO_NET] };
}

const identities = new WeakMap<Policy, Map<string, Identity>>();

/** Remembered, because a lineage repeats a few names thousands of times. */
function identify(name: string, policy: Policy): Identity {
  const known = identities.get(policy) ?? new Map<string, Identity>();
  if (!known.has(name)) identities.set(policy, known.set(name, parseIdentity(name, policy)));
  return known.get(name)!;
}

/** The kind of evaluation behind a source's scores, where it is stated or follows from a net or an Igel release. */
export function evaluationOf(source: Source): Source['evaluation'] {
  if (source.evaluation) return source.evaluation;
  if (!suppliesScores(source)) return 'none';
  const net = source.teacher ?? identify(source.engine?.name ?? '', ignPolicy).releaseNets[0];
  return net === undefined ? undefined : net === NO_NET ? 'hce' : 'nnue';
}

/** Judges a net that has no statement of its own. */
export function judgeBareNet(net: Partial<FileDigest>, use: string, policy: Policy, findings: Findings): void {
  const known = recognise(policy, net);
  const unknown = `${use} ${fileLabel(net)}, which is not a known net and has no manifest`;
  if (!known) (policy.anySource ? findings.unproven : findings.foreign)(unknown);
  else if (known.by === 'prefix') findings.unproven(`${use} ${known.as}, matched by only eight digits of its digest`);
  else if (known.by === 'name') findings.unproven(`${use} ${known.as}, which is declared by its name, with no digest`);
}

const factsAreMeasured: SourceCheck = ({ source, name = sourceName(source) }, findings) => {
  const { engine, net, limit } = gradesOf(source);
  const declared = (what: string): void => findings.unproven(`comes from ${what}, which is declared, not measured`);
  if (source.evidence === 'declared' || engine === 'declared') declared(sourceName(source));
  if (source.evidence === 'measured' && limit === 'declared') declared(`${name} at the limit ${searchLimit(source)}`);
  if (net === 'declared') declared(`${name} using the net ${fileLabel(source.teacher!)}`);
};

const originIsAllowed: SourceCheck = ({ source: { origin }, policy }, findings) => {
  if (origin !== undefined && !policy.anySource && !policy.origins.includes(origin))
    findings.foreign(`comes from ${origin}, which the policy does not allow`);
};

const engineIsAllowed: SourceCheck = ({ source, name, rules, policy }, findings) => {
  if (name === undefined && source.origin === undefined)
    findings.foreign('does not say which engine it comes from; import it with --source');
  if (name === undefined || policy.anySource || rules.length > 0 || policy.origins.includes(name)) return;
  const allowed = [...new Set([...policy.engines.map((rule) => rule.name), ...policy.origins])];
  findings.foreign(`comes from ${name}; the policy allows only ${allowed.join(', ')}`);
};

/** A teacher with a statement is judged when the walk reaches it. */
const teacherIsKnown: SourceCheck = ({ source: { teacher }, name, policy }, findings) => {
  const use = name === undefined ? 'used the net' : `comes from ${name} using the net`;
  if (teacher && !teacher.statement) judgeBareNet(teacher, use, policy, findings);
};

const bookIsAllowed: SourceCheck = ({ source, policy: { allowedBooks, forbiddenBooks = [] } }, findings) => {
  const { book, evidence, generator, supplies } = source;
  if (!book) {
    const mayHaveOne = supplies !== 'scores' && (evidence === 'declared' || generator !== undefined);
    if (allowedBooks && mayHaveOne) findings.unproven('does not say which opening book it used, if any');
  } else if (forbiddenBooks.includes(book.sha256) || (allowedBooks && !allowedBooks.includes(book.sha256))) {
    findings.foreign(
      `used the opening book ${book.name ?? ''} (SHA-256 ${book.sha256}), which the policy does not allow`,
    );
  }
};

/** A person can say things in the right place. An engine's own name cannot be helped, and may hold a code name. */
const nameIsReadWhole: SourceCheck = ({ source, name, details, binary }, findings) => {
  const unread = unreadWords(details).join(' ');
  if (!unread || binary) return;
  const cause = `comes from ${name}, a name that says more than a version and a build ("${unread}")`;
  if (gradesOf(source).engine === 'declared') findings.foreign(`${cause}; on import, ${NAME_ADVICE}`);
  else if (isDisclosure(details)) findings.foreign(`${cause}; a policy can list that binary in knownBinaries`);
  else findings.note(cause);
};

const versionIsAllowed: SourceCheck = ({ name, rules, version, binary }, findings) => {
  if (!version) {
    if (!binary && rules.some((rule) => rule.versions ?? rule.exclude ?? rule.nets))
      findings.foreign(`comes from ${name}, whose version cannot be placed and whose binary the policy does not know`);
    return;
  }
  if (rules.some((rule) => rule.exclude?.some((range) => inRange(version, range))))
    findings.excluded(`comes from ${name}, a version that the policy excludes`);
  if (!rules.some((rule) => inRange(version, rule.versions ?? '')))
    findings.foreign(`comes from ${name}; the policy allows ${rules.map((rule) => rule.versions).join(' or ')}`);
};

const binaryIsKnown: SourceCheck = ({ name, binary, policy }, findings) => {
  if (policy.requireKnownBinary && !binary)
    findings.foreign(`comes from a binary of ${name} that the policy does not know`);
};

const plainOption = (name: string): string => name.toLowerCase().replace(/\s/g, '');
const NET_OPTION = /^(evalfile|nnuefile|nnue(net)?path|netfile|networkfile|weightsfile)/;

const optionsAreAllowed: SourceCheck = ({ source: { engine, teacher }, name, policy }, findings) => {
  const options = Object.keys(engine?.options ?? {});
  const forbidden = policy.forbiddenOptions.map(plainOption);
  for (const option of options.filter((option) => forbidden.includes(plainOption(option))))
    findings.foreign(`comes from ${name} with the forbidden option ${option} set`);
  const netOptions = options.filter((option) => NET_OPTION.test(plainOption(option)));
  if (netOptions.length > (teacher ? 1 : 0))
    findings.foreign(`comes from ${name} with ${netOptions.join(' and ')} set to a net that is not identified`);
};

const embeddedNetIsKnown: SourceCheck = ({ source, name, binary, releaseNets, policy }, findings) => {
  const { teacher, evaluation } = source;
  // Naming a net cannot overrule what the policy knows to be inside the binary; a file that was seen in use can.
  const isLoaded = teacher?.evidence === 'file' && source.grades?.net !== 'declared';
  if (isLoaded || (teacher && binary?.net === undefined)) return;
  const nets = binary?.net === undefined ? releaseNets : [binary.net];
  const usesNet = evaluation === 'nnue' || evaluation === 'fm' || evaluation === 'zero';
  const unknown = nets.find((net) => !recognise(policy, { name: net }) && !recognise(policy, { sha256: net }));
  if (nets[0] === NO_NET) {
    if (usesNet) findings.foreign(`comes from ${name}, which has no net, yet its evaluation is given as ${evaluation}`);
  } else if (nets.length === 0) {
    if (usesNet || !evaluation) findings.unproven(`comes from ${name}; the net inside it, if any, was not identified`);
  } else if (unknown) {
    const way = binary?.net ? 'that binary holds' : 'no other net is named, and that release comes with';
    findings.foreign(`comes from ${name}; ${way} the net ${unknown}, which is not a known net`);
  } else if (binary?.net === undefined) {
    const presumed = `it is presumed to be that release's, ${nets.join(' or ')}`;
    findings.unproven(`comes from ${name}, whose net was not identified; ${presumed}`);
  }
};

const ANY_SOURCE = [factsAreMeasured, originIsAllowed, teacherIsKnown, bookIsAllowed];
const ALLOWED_ENGINE = [nameIsReadWhole, versionIsAllowed, binaryIsKnown, optionsAreAllowed, embeddedNetIsKnown];
const UNLISTED_ENGINE = [binaryIsKnown, optionsAreAllowed];

/** The games in which `rescore` can solve endings. */
const SOLVABLE_GAMES = ['reversi'];

/** The exact value of an ending is the game's, and no engine's opinion. */
function isExactSolving(source: Source, game: string): boolean {
  const { evidence, supplies, evaluation, solvedEmpties, neighbours } = source;
  const isOnlySolved = evaluation === 'solver' && solvedEmpties !== undefined && !searchLimit(source) && !neighbours;
  return SOLVABLE_GAMES.includes(game) && evidence === 'measured' && supplies === 'scores' && isOnlySolved;
}

export function judgeSource(source: Source, game: string, policy: Policy, findings: Findings): void {
  const binary = policy.knownBinaries.find(({ sha256 }) => sha256 === source.engine?.sha256);
  const name = binary?.engine ?? source.engine?.name;
  const found = { source, name, binary, policy, ...identify(name ?? '', policy) };
  for (const check of ANY_SOURCE) check(found, findings);
  if (isExactSolving(source, game)) return findings.note('has endings that are stated to be solved exactly');
  engineIsAllowed(found, findings);
  if (found.rules.length > 0) for (const check of ALLOWED_ENGINE) check(found, findings);
  else if (policy.anySource && name !== undefined) for (const check of UNLISTED_ENGINE) check(found, findings);
}

/** What a policy has against one source by itself: the rules that it breaks, and what it leaves unproven. */
export function objectionsTo(source: Source, game: string, policy: Policy): Record<'broken' | 'doubted', string[]> {
  const broken: string[] = [];
  const doubted: string[] = [];
  const breaks = (message: string): void => void broken.push(message);
  const unproven = (message: string): void => void doubted.push(message);
  judgeSource(source, game, policy, {
    foreign: breaks,
    excluded: breaks,
    unattributed: breaks,
    incomplete: breaks,
    unproven,
    note() {},
  });
  return { broken, doubted };
}
