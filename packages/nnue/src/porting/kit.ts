// What an author needs to load a net into an engine, and to know that it loaded right.
import { Buffer } from 'buffer';
import { listMoves, makeFen, parseFen, START_FEN } from '@ign-train/chess/portable';
import { Random } from '@ign-train/core/portable';
import type { Architecture } from '../architecture.js';
import { layoutOf } from '../files/layout.js';
import type { Section } from '../files/sections.js';
import { cEvaluator } from './c-evaluator.js';

/** Random play soon has both colours, every king bucket and every number of pieces. */
function testPositions(): string[] {
  const random = new Random(0);
  const fens = [START_FEN];
  while (fens.length < 100) {
    const board = parseFen(START_FEN);
    for (
      let left = 3 * fens.length, moves = listMoves(board);
      left > 0 && moves.length;
      left--, moves = listMoves(board)
    ) {
      board.make(moves[random.below(moves.length)]);
    }
    fens.push(makeFen(board));
  }
  return fens;
}

interface Net {
  architecture: Architecture;
  evaluate(fen: string): number;
  value(fen: string): number;
  toBytes(): Uint8Array;
}

const TYPE_NAMES = { i8: 'int8', i16: 'int16', i32: 'int32', f32: 'float32' };

/** `layout.json` spells tensors out: `l0w` is the rows, and `bucket 3 l1b` the stack 3 layer 1 biases. */
function spelledOut(name: string): string {
  const [, bucket, layer, part] = /^(?:bucket (\d+) )?l([1-9])([wb])$/.exec(name) ?? [];
  if (!layer) return { l0w: 'rows', l0b: 'bias' }[name] ?? name;
  return `${bucket ? `stack ${bucket} ` : ''}layer ${layer} ${part === 'w' ? 'weights' : 'biases'}`;
}

function entriesOf({ sections, layers }: Architecture, bytes: Buffer): object[] {
  const { offsets } = layoutOf(sections, bytes);
  const nameOf = (name: string): string =>
    layers.length === 1 ? spelledOut(name).replace('layer 1', 'output') : spelledOut(name);
  const textAt = sections.findIndex(({ kind }) => kind === 'text');
  function entryOf(section: Section, i: number): object[] {
    const offset = offsets[i];
    const length = offsets[i + 1] - offsets[i];
    switch (section.kind) {
      case 'run':
        return [{ name: nameOf(section.name), offset, type: TYPE_NAMES[section.type], count: section.count }];
      case 'fixed': {
        const name = i === textAt + 1 && textAt >= 0 ? 'transformer hash' : section.name;
        return i < textAt
          ? []
          : [{ name, offset, ...(length === 4 ? { type: 'uint32', count: 1 } : { type: 'uint8', count: length }) }];
      }
      case 'leb128':
        return [
          { name: section.runs.map(({ name }) => nameOf(name)).join(', '), offset, type: 'leb128', bytes: length },
        ];
      case 'zstd':
        return [{ name: 'the rest', offset, type: 'zstd', bytes: length }];
      default:
        return [];
    }
  }
  return sections.flatMap(entryOf);
}

/** Text files by name. */
export function portingKit(net: Net): Record<string, string> {
  const { architecture } = net;
  const { name, description, features, operations, one, width, valueScale } = architecture;
  const sections = entriesOf(architecture, Buffer.from(net.toBytes()));
  const tables = {
    kingBuckets: [...features.kingBuckets],
    kingMasks: [...features.kingMasks],
    planes: [...features.planes],
  };
  const activationCeiling = operations[1].kind === 'clip' ? operations[1].max : one;
  const layout = {
    version: 1,
    arch: name,
    byteOrder: 'little-endian',
    sections,
    width,
    activationCeiling,
    valueScale,
    rowsInBucket: features.blockRows,
    ...tables,
    stackOfPieceCount: [...architecture.outputBucketOfCount],
    description,
  };
  const lines = testPositions().map((fen) => `${fen} | ${net.evaluate(fen)} | ${net.value(fen)}\n`);
  return {
    'layout.json': `${JSON.stringify(layout, null, 1)}\n`,
    'positions.txt': `# FEN | raw | value, both for the side to move\n${lines.join('')}`,
    'evaluate.c': cEvaluator(architecture),
  };
}
