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

usePrecompiled(new URL('validators.cjs', import.meta.url));
import { IN_TOTO_STATEMENT, predicateType, type StatementKind } from './statements.js';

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

const source = record(
  { evidence, positions: count },
  {
    supplies: oneOf('positions', 'scores', 'both'),
    engine,
    origin: text,
    evaluation,
    teacher: {
      ...record({ evidence: oneOf('file', 'binary', 'declared') }, { name: text, sha256: digest, statement: digest }),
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
  },
);

function statementSchema(kind: StatementKind | 'manifest', title: string, predicate: Schema): Schema {
  const subject = record({ name: text, digest: record({ sha256: digest }) });
  return published(
    predicateType(kind),
    title,
    record({
      _type: { const: IN_TOTO_STATEMENT },
      subject: listOf(subject, { minItems: 1, ...(kind !== 'endorsement' && { maxItems: 1 }) }),
      predicateType: { const: predicateType(kind) },
      predicate,
    }),
  );
}

const row = { generation: text, architecture: text, source: text, quantity: text, dataType: text, net: text };

export const statementSchemas: Record<StatementKind, Schema> = {
  history: statementSchema(
    'history',
    'Generations that their author declares. The subject is the history file.',
    record(
      { declaredFrom: text, generations: listOf(record(row, { sha256: digest, parameters: openObject })) },
      { notGiven: listOf(text), ...attribution },
    ),
  ),
  'data-set': statementSchema(
    'data-set',
    'Where a data set came from. The subject is its index.json.',
    record(
      { game: text, positions: count, sources: listOf(source), parents: listOf(link) },
      {
        games: count,
        derivation: { type: 'object', properties: { operation: text }, required: ['operation'] },
        workers: listOf(record({ sha256: digest, statement: digest, games: count }, { name: text })),
        ...attribution,
      },
    ),
  ),
  net: statementSchema(
    'net',
    'How a net or a checkpoint was trained.',
    record(
      { evidence, training: listOf(link), validation: listOf(link), parameters: openObject },
      {
        generation: text,
        architecture: text,
        startingWeights: link,
        toolkit: record({ version: text }, { numerics: { type: ['integer', 'null'] }, backend: text }),
        positionsSeen: count,
        losses: { type: 'object', additionalProperties: { type: ['number', 'null'] } },
        checkpoints: listOf(record({ positions: count, sha256: digest })),
        match: openObject,
        ...attribution,
      },
    ),
  ),
  conversion: statementSchema(
    'conversion',
    'The same weights in another file.',
    record({ from: link }, { parameters: openObject, ...attribution }),
  ),
  worker: statementSchema(
    'worker',
    "What one machine ran for a data set. The subject is the digest of the run's settings.",
    record({ engine, signer: digest }, { net: file, hardware: attribution.hardware }),
  ),
  endorsement: statementSchema(
    'endorsement',
    'A later signature on statements. The subjects are their ids.',
    record({ signer: digest }, { hardware: attribution.hardware }),
  ),
};

export const manifestSchema = statementSchema(
  'manifest',
  "The payload of a manifest: the artifact's own statement first, then its ancestors and their endorsements.",
  record({
    statements: listOf(record({ statement: openObject }, { signature: text }), { minItems: 1 }),
    keys: listOf(text),
  }),
);
