// What a statement can say. `statement-schema.ts` holds the same shapes as JSON Schema.

export type Hardware = 'own' | 'rented' | 'other';

/**
 * `measured`: the toolkit saw it and confirmed it, in a step that its signer ran. `declared`: a person said so, or the
 * toolkit could not confirm it, or the statement was endorsed later.
 */
export type Evidence = 'measured' | 'declared';

/** The facts about a source that are graded one by one. */
export type Grades = Partial<Record<'engine' | 'net' | 'limit' | 'scoreUnit', Evidence>>;

/** An open JSON object. */
export type Settings = Record<string, unknown>;

/** A file that is known only by its digest. `name` is a label for reports, never a path to open. */
export interface FileDigest {
  name?: string;
  sha256: string;
}

/** An edge of the lineage. `statement` is the id of the parent's statement; a bare file has none. */
export interface Link extends FileDigest {
  statement?: string;
}

export interface Engine {
  /** As the engine reported it or a person declared it, version included: `Igel 2.6.0 64 BMI2`. */
  name?: string;
  /** Of the engine's binary. */
  sha256?: string;
  /** The options that were set, not the defaults. */
  options?: Record<string, string | number | boolean>;
}

/** The net that an engine evaluated with. */
export interface Teacher extends Partial<Link> {
  /**
   * `file`: we gave it to the engine. `binary`: we found its bytes in the engine. `values`: the engine holds it in
   * another form, and gives its values. `declared`: a person said so. `Source.grades` says whether it was used.
   */
  evidence: 'file' | 'binary' | 'values' | 'declared';
  /** What it was read as, where a person had to say. */
  description?: Settings;
}

/** Where positions or scores came from. Leave out whatever is not known. */
export interface Source {
  /** `measured` where the toolkit ran the engine. */
  evidence: Evidence;
  /** A fact that has no grade here has that of `evidence`. */
  grades?: Grades;
  /** `both` unless given. Rescoring supplies `scores`; games without labels supply `positions`. */
  supplies?: 'positions' | 'scores' | 'both';
  engine?: Engine;
  /** For data that no engine played, such as `WTHOR tournament games`. */
  origin?: string;
  evaluation?: 'hce' | 'nnue' | 'fm' | 'zero' | 'solver' | 'none';
  teacher?: Teacher;
  depth?: number;
  nodes?: number;
  /** The engine began no new iteration past this many nodes. */
  softNodes?: number;
  /** The scores are static evaluations, for which there is no limit to state. */
  staticEval?: boolean;
  /** Positions with up to this many empty squares were solved exactly. */
  solvedEmpties?: number;
  /** The positions were derived from those of the parents, with these settings. */
  neighbours?: Settings;
  scoreUnit?: string | number;
  /** The unit in each phase of the game, from which the engine's scores were brought to `scoreUnit`. */
  phaseUnits?: number[];
  seed?: number;
  book?: FileDigest;
  /** The engine's own `genfens` made the openings. With `chunk`, the command and the digest are of the first so many. */
  genfens?: { command: string; count: number; chunk?: number; sha256: string };
  /** The engine's own generator made the data: its arguments or the lines sent to it, and what was counted. */
  generator?: { command: string[]; counts?: Record<string, number> };
  filters?: Settings;
  positions: number;
  games?: number;
  deterministic?: boolean;
  /** The files that were imported. */
  files?: FileDigest[];
  /** Whatever else a replay needs. */
  settings?: Settings;
}

export interface Toolkit {
  version: string;
  /** Rises whenever the same run would give other bytes. Null or absent where the backend makes no such promise. */
  numerics?: number | null;
  backend?: string;
  /** The GPU that did the work, and its driver. Neither changes the bytes. */
  device?: string;
  driver?: string;
}

export interface Attribution {
  /** The id of the signing key. It is part of the statement, so nobody can strip a signature and sign as their own. */
  signer?: string;
  hardware?: Hardware;
}

export interface Resumable extends Attribution {
  /** The unfinished work as another signer or other hardware left it. Its own statement may name an earlier one. */
  resumed?: Link;
}

export interface DataSetPredicate extends Resumable {
  game: string;
  positions: number;
  games?: number;
  /** What this step added. A sample or a mix adds nothing: its sources are those of its parents. */
  sources: Source[];
  parents: Link[];
  derivation?: { operation: string } & Settings;
  /** The machines that played its games. Whoever signs the data set vouches for their keys. */
  workers?: (Link & { statement: string; games: number })[];
}

/** What one machine ran for a data set. Its subject is the run's settings. It is no source, so nothing counts twice. */
export interface WorkerPredicate extends Attribution {
  engine: Engine;
  /** The net that it gave to the engine. */
  net?: FileDigest;
}

export interface NetPredicate extends Resumable {
  /** `declared` where another trainer did the work. */
  evidence: Evidence;
  generation?: string;
  architecture?: string;
  /** What a reader needs to open the net's file, where the architecture's name does not say. */
  description?: Settings;
  training: Link[];
  /** Empty when validation used only games held out of the training data. */
  validation: Link[];
  startingWeights?: Link;
  /** Every training parameter, with defaults filled in. */
  parameters: Settings;
  toolkit?: Toolkit;
  positionsSeen?: number;
  losses?: Record<string, number | null>;
  checkpoints?: { positions: number; sha256: string }[];
  match?: Settings;
}

/** The same weights in another file: an exported checkpoint or a converted net. */
export interface ConversionPredicate extends Attribution {
  from: Link;
  parameters?: Settings;
}

/** Its subjects are the ids of the statements that it vouches for. */
export type EndorsementPredicate = Attribution;

/** Its subjects stand for signed statements, and its token shows that those existed at a time. */
export interface TimestampPredicate extends Attribution {
  /** An authority's RFC 3161 response, in base64. */
  token: string;
}

/** Its signer names the key that follows it. The subject is that key's id. */
export type SuccessionPredicate = Attribution;

/** One generation, as the published table shows it. */
export interface TableRow {
  generation: string;
  architecture: string;
  source: string;
  quantity: string;
  dataType: string;
  /** The name of the generation's best net. */
  net: string;
}

export interface DeclaredGeneration extends TableRow {
  sha256?: string;
  parameters?: Settings;
}

/** Generations from before the toolkit, on somebody's word. Its subject is the history file. */
export interface HistoryPredicate extends Attribution {
  declaredFrom: string;
  notGiven?: string[];
  generations: DeclaredGeneration[];
}

export interface Predicates {
  history: HistoryPredicate;
  'data-set': DataSetPredicate;
  net: NetPredicate;
  conversion: ConversionPredicate;
  endorsement: EndorsementPredicate;
  worker: WorkerPredicate;
  timestamp: TimestampPredicate;
  succession: SuccessionPredicate;
}

export type StatementKind = keyof Predicates;

export interface Subject {
  name: string;
  digest: { sha256: string };
}

/** An in-toto Statement v1. */
export interface InTotoStatement<Predicate> {
  _type: typeof IN_TOTO_STATEMENT;
  subject: Subject[];
  predicateType: string;
  predicate: Predicate;
}

/** One node of a lineage. `id` is the SHA-256 of the statement's payload; `name` and `sha256` are its subject's. */
export type Statement<Kind extends StatementKind = StatementKind> = {
  [K in Kind]: {
    kind: K;
    id: string;
    name: string;
    sha256: string;
    predicate: Predicates[K];
    body: InTotoStatement<Predicates[K]>;
    signature?: string;
  };
}[Kind];

/** Whether a net is only the random weights of a seed, which need no data to account for them. */
export function isRandomNet({ evidence, parameters, positionsSeen, training, startingWeights }: NetPredicate): boolean {
  const hasInputs = training.length > 0 || startingWeights !== undefined;
  return evidence === 'measured' && parameters.random === true && positionsSeen === 0 && !hasInputs;
}

export const IN_TOTO_STATEMENT = 'https://in-toto.io/Statement/v1';

const NEWEST_VERSIONS: Record<string, number> = { 'data-set': 3, net: 3, endorsement: 2 };

export function predicateType(
  kind: StatementKind | 'manifest' | 'games',
  version = NEWEST_VERSIONS[kind] ?? 1,
): string {
  return `urn:ign-train:${kind}:v${version}`;
}

/** Statements about statements and keys. No edge leads to them, and they travel with what they are about. */
export const isRemark = ({ kind }: Statement): boolean => ['endorsement', 'timestamp', 'succession'].includes(kind);

export type Role =
  | 'training'
  | 'validation'
  | 'starting-weights'
  | 'teacher'
  | 'parent'
  | 'converted-from'
  | 'worker'
  | 'earlier-stretch';

/** Every edge that leaves a statement. A teacher without a digest is not an edge. */
export function edgesOf(statement: Statement): { role: Role; link: Link }[] {
  const as = (role: Role, links: (Partial<Link> | undefined)[]): { role: Role; link: Link }[] =>
    links.filter((link): link is Link => link?.sha256 !== undefined).map((link) => ({ role, link }));
  switch (statement.kind) {
    case 'data-set': {
      const { parents, sources, workers = [], resumed } = statement.predicate;
      const teachers = sources.map((source) => source.teacher);
      return [
        ...as('parent', parents),
        ...as('teacher', teachers),
        ...as('worker', workers),
        ...as('earlier-stretch', [resumed]),
      ];
    }
    case 'net': {
      const { training, validation, startingWeights, resumed } = statement.predicate;
      return [
        ...as('training', training),
        ...as('validation', validation),
        ...as('starting-weights', [startingWeights]),
        ...as('earlier-stretch', [resumed]),
      ];
    }
    case 'conversion':
      return as('converted-from', [statement.predicate.from]);
    default:
      return [];
  }
}
