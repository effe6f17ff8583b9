import { flag, listOf, oneOf, published, record, type Schema } from '@ign-train/base/portable';
import { MAX_BUCKETS, MAX_FILE_BYTES, MAX_HIDDEN, MAX_LAYERS, MAX_WIDTH, WIDTH_STEP } from './limits.js';
import { ACTIVATIONS, AXIS_NAMES, NUMBER_TYPES, PIECE_NAMES, THREAT_KEYS } from './types.js';

const whole = (minimum: number, maximum: number): Schema => ({ type: 'integer', minimum, maximum });
const exactly = (length: number, items: Schema): Schema => listOf(items, { minItems: length, maxItems: length });
const distinct = (items: Schema): Schema => listOf(items, { uniqueItems: true, maxItems: 8 });
const either = (...schemas: Schema[]): Schema => ({ anyOf: schemas });
/** A word, or else a longer form whose faults are then the ones reported. */
const wordOr = (word: Schema, longer: Schema): Schema => ({ if: { type: longer.type }, then: longer, else: word });

const positive = { type: 'number', exclusiveMinimum: 0, maximum: 2 ** 31 };
const shift = whole(0, 30);
const ratio = { multiply: whole(1, 2 ** 20), divide: whole(1, 2 ** 30) };
const numberType = oneOf(...NUMBER_TYPES);
const layerName = { type: 'string', pattern: '^l[1-9]$', examples: ['l1'] };
const ascii = { type: 'string', pattern: '^[ -~]*$', maxLength: 256, examples: ['plain ASCII'] };

const table = { mirror: oneOf('none', 'a-d', 'e-h'), type: oneOf('i8', 'i16'), limit: positive };
const planeList = exactly(6, whole(-1, 15));
const pieces = record(
  {},
  {
    ...table,
    firstSquare: oneOf('a1', 'a8'),
    blackView: oneOf('flipped', 'rotated'),
    masks: exactly(128, whole(0, 63)),
    kingBuckets: listOf(wordOr(whole(0, 63), listOf(whole(0, 63), { maxItems: 8 })), { maxItems: 64 }),
    planes: wordOr(oneOf('by-side', 'by-type'), record({ own: planeList, enemy: planeList })),
    kings: oneOf('apart', 'merged', 'none'),
    unusedRows: whole(0, 64),
    factoriser: flag,
  },
);
const targets = record({}, Object.fromEntries(PIECE_NAMES.map((name) => [name, distinct(oneOf(...PIECE_NAMES))])));
const threats = record(
  { targets, mutual: oneOf('both', 'once') },
  { ...table, order: { ...exactly(THREAT_KEYS.length, oneOf(...THREAT_KEYS)), uniqueItems: true } },
);

const activationSettings = { shift, max: positive, clipShift: shift };
const activation = wordOr(
  oneOf(...ACTIVATIONS),
  record({ function: oneOf(...ACTIVATIONS) }, { ...activationSettings, multiply: ratio.multiply }),
);
const layer = record(
  { width: whole(1, MAX_HIDDEN), type: numberType },
  {
    scale: positive,
    limit: positive,
    from: { ...distinct(layerName), minItems: 1 },
    inputShift: shift,
    beforeBias: record({}, { divide: ratio.divide, shift }),
    bias: wordOr(numberType, record({}, { type: numberType, scale: positive, limit: positive, ...ratio })),
    dequantise: positive,
    activation: wordOr(oneOf(...ACTIVATIONS, 'dual'), listOf(activation, { minItems: 1, maxItems: 2 })),
    ...activationSettings,
    activated: whole(1, MAX_HIDDEN),
    add: layerName,
  },
);

const sections = { $ref: '#/$defs/sections' };
const constants = (bits: number): Schema => listOf(whole(0, 2 ** bits - 1), { minItems: 1, maxItems: 256 });
const tensorName = { type: 'string', maxLength: 20 };
const section = record(
  {},
  {
    tensor: tensorName,
    type: numberType,
    scale: positive,
    order: distinct(oneOf(...AXIS_NAMES)),
    interleave: whole(2, 64),
    padInputs: flag,
    u8: constants(8),
    u16: constants(16),
    u32: constants(32),
    ascii,
    zeros: whole(1, MAX_FILE_BYTES >> 6),
    check: flag,
    text: ascii,
    pad: whole(2, 4096),
    fill: { ...ascii, minLength: 1 },
    label: ascii,
    eachBucket: sections,
    leb128: sections,
    header: flag,
    zstd: sections,
  },
);

const expression = { type: 'string', minLength: 1, maxLength: 400 };
const engine = record(
  {},
  {
    blend: record({ psqt: whole(1, 1024), layers: whole(1, 1024), divide: whole(1, 1024) }),
    score: expression,
    tempo: whole(-1000, 1000),
    pawn: wordOr({ type: 'number', minimum: 1, maximum: 10_000 }, expression),
  },
);

const output = whole(0, MAX_HIDDEN - 1);

export const descriptionSchema: Schema = published('urn:ign-train:net-description:v2', 'An ign-train net description', {
  ...record(
    {
      inputs: record(
        { pieces },
        { threats, pawnPairs: record({}, table), psqt: wordOr(flag, record({ scale: positive })) },
      ),
      accumulator: record(
        {
          width: { ...whole(WIDTH_STEP, MAX_WIDTH), multipleOf: WIDTH_STEP },
          scale: positive,
          activation: oneOf('crelu', 'screlu', 'pairwise'),
        },
        { ...activationSettings, limit: whole(1023, 32767) },
      ),
      layers: listOf(layer, { minItems: 1, maxItems: MAX_LAYERS }),
      value: record({}, { scale: positive, ...ratio, shift, psqtApart: flag }),
      file: sections,
    },
    {
      $schema: { type: 'string' },
      version: { enum: [1, 2] },
      engine,
      rawFile: listOf(tensorName, { uniqueItems: true, maxItems: 32 }),
      name: { type: 'string', pattern: '^[A-Za-z0-9][A-Za-z0-9_.+-]{0,199}$', examples: ['my-engine'] },
      outputBuckets: either(whole(1, MAX_BUCKETS), exactly(33, whole(0, MAX_BUCKETS - 1))),
      output: record({}, { ...ratio, skip: record({ from: layerName, add: output }, { subtract: output, ...ratio }) }),
    },
  ),
  $defs: { sections: listOf(wordOr(tensorName, section), { minItems: 1, maxItems: 64 }) },
});
