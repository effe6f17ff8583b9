import {
  count,
  digest,
  flag,
  listOf,
  oneOf,
  openObject,
  published,
  record,
  text,
  usePrecompiled,
  type Schema,
} from '@ign-train/base/internal';

import { IN_TOTO_STATEMENT, predicateType, type StatementKind } from './statements.js';

usePrecompiled(new URL('validators.cjs', import.meta.url));

const evidence = oneOf('measured', 'declared');
const file = record({ sha256: digest }, { name: text });
const link = record({ sha256: digest }, { name: text, statement: digest });
const attribution = { signer: digest, hardware: oneOf('own', 'rented', 'other') };

export const evaluation = oneOf('hce', 'nnue', 'fm', 'zero', 'solver', 'none');

const engine = record(
  {},
  {
    name: text,
    sha256: digest,
    options: { type: 'object', additionalProperties: { type: ['string', 'number', 'boolean'] } },
  },
);

type Version = 1 | 2 | 3;

function sourceSchema(version: Version): Schema {
  const teacherEvidence = oneOf('file', 'binary', ...(version > 1 ? ['values'] : []), 'declared');
  return record(
    { evidence, positions: count },
    {
      supplies: oneOf('positions', 'scores', 'both'),
      engine,
      origin: text,
      evaluation,
      teacher: {
        ...record(
          { evidence: teacherEvidence },
          { name: text, sha256: digest, statement: digest, ...(version > 2 && { description: openObject }) },
        ),
        dependentRequired: { statement: ['sha256'] },
      },
      depth: count,
      nodes: count,
      scoreUnit: { type: ['string', 'number'] },
      seed: { type: 'integer' },
      book: file,
      filters: openObject,
      games: count,
      deterministic: flag,
      files: listOf(file),
      settings: openObject,
      ...(version > 1 && {
        grades: record({}, { engine: evidence, net: evidence, limit: evidence, scoreUnit: evidence }),
        softNodes: count,
        staticEval: flag,
        solvedEmpties: count,
        neighbours: openObject,
        genfens: record({ command: text, count, sha256: digest }, version > 2 ? { chunk: count } : {}),
        generator: record(
          { command: listOf({ type: 'string' }) },
          { counts: { type: 'object', additionalProperties: count } },
        ),
      }),
      ...(version > 2 && { phaseUnits: listOf({ type: 'number', exclusiveMinimum: 0 }, { minItems: 7, maxItems: 7 }) }),
    },
  );
}

function statementSchema(kind: StatementKind | 'manifest', version: Version, title: string, predicate: Schema): Schema {
  const subject = record({ name: text, digest: record({ sha256: digest }) });
  const hasOneSubject = kind !== 'endorsement' && kind !== 'timestamp';
  return published(
    predicateType(kind, version),
    title,
    record({
      _type: { const: IN_TOTO_STATEMENT },
      subject: listOf(subject, { minItems: 1, ...(hasOneSubject && { maxItems: 1 }) }),
      predicateType: { const: predicateType(kind, version) },
      predicate,
    }),
  );
}

const row = { generation: text, architecture: text, source: text, quantity: text, dataType: text, net: text };

const dataSet = (version: Version): Schema =>
  record(
    { game: text, positions: count, sources: listOf(sourceSchema(version)), parents: listOf(link) },
    {
      games: count,
      derivation: { type: 'object', properties: { operation: text }, required: ['operation'] },
      workers: listOf(record({ sha256: digest, statement: digest, games: count }, { name: text })),
      ...attribution,
      ...(version > 1 && { resumed: link }),
    },
  );

const net = (version: Version): Schema =>
  record(
    { evidence, training: listOf(link), validation: listOf(link), parameters: openObject },
    {
      generation: text,
      architecture: text,
      startingWeights: link,
      toolkit: record(
        { version: text },
        { numerics: { type: ['integer', 'null'] }, backend: text, ...(version > 2 && { device: text, driver: text }) },
      ),
      positionsSeen: count,
      losses: { type: 'object', additionalProperties: { type: ['number', 'null'] } },
      checkpoints: listOf(record({ positions: count, sha256: digest })),
      match: openObject,
      ...attribution,
      ...(version > 1 && { description: openObject, resumed: link }),
    },
  );

const history = record(
  { declaredFrom: text, generations: listOf(record(row, { sha256: digest, parameters: openObject })) },
  { notGiven: listOf(text), ...attribution },
);
const conversion = record({ from: link }, { parameters: openObject, ...attribution });
const worker = record({ engine, signer: digest }, { net: file, hardware: attribution.hardware });
const endorsement = record({ signer: digest }, { hardware: attribution.hardware });
const timestamp = record({ token: { type: 'string', maxLength: 1 << 16 } });

/** Each kind's title, and its predicate in every version from 1. */
const kinds: Record<StatementKind, [title: string, ...predicates: Schema[]]> = {
  history: ['Generations that their author declares. The subject is the history file.', history],
  'data-set': ['Where a data set came from. The subject is its index.json.', dataSet(1), dataSet(2), dataSet(3)],
  net: ['How a net or a checkpoint was trained.', net(1), net(2), net(3)],
  conversion: ['The same weights in another file.', conversion],
  worker: ["What one machine ran for a data set. The subject is the digest of the run's settings.", worker],
  endorsement: ['A later signature on statements. The subjects are their ids.', endorsement, endorsement],
  timestamp: ['When statements had been signed. Each subject is the digest of an id and a signature.', timestamp],
  succession: ["The key that follows the signer's. The subject is its id.", record({ signer: digest })],
};

/** By predicate type. */
export const statementSchemas: ReadonlyMap<string, { kind: StatementKind; schema: Schema }> = new Map(
  (Object.keys(kinds) as StatementKind[]).flatMap((kind) => {
    const [title, ...predicates] = kinds[kind];
    return predicates.map((predicate, index) => {
      const version = (index + 1) as Version;
      return [predicateType(kind, version), { kind, schema: statementSchema(kind, version, title, predicate) }];
    });
  }),
);

export const manifestSchema = statementSchema(
  'manifest',
  1,
  "The payload of a manifest: the artifact's own statement first, then its ancestors and their endorsements.",
  record({
    statements: listOf(record({ statement: openObject }, { signature: text }), { minItems: 1 }),
    keys: listOf(text),
  }),
);
