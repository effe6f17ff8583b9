import { Buffer } from 'buffer';
import { boardOfLine } from '@ign-train/chess/portable';
import type { ArchSpec, NetFile, OnnxGraph } from '@ign-train/core/internal';
import type { Architecture, Tensors } from './architecture.js';
import { headerOf, identify, isStockfishFormat } from './files/identify.js';
import { defaultText } from './files/layout.js';
import { isRawFile, mergeFactorisers, readRawFile } from './files/raw.js';
import { readNetFile } from './files/read.js';
import { writeSections } from './files/write.js';
import { Inference } from './inference.js';
import { isDescribedName, parseArchitecture, storedForm } from './named.js';
import { nnueGraph } from './onnx/graph.js';
import { portingKit } from './porting/kit.js';
import { quantise, type Weights } from './weights.js';

/** A quantised net. */
export class NnueNet extends Inference implements NetFile {
  /** The bytes that engines skip: the file's text or, if it has none, the padding at its end. */
  readonly text: Uint8Array;
  /** Of `value`. They are centipawns unless the net was trained for an engine's own scale. */
  readonly unit = 'engine units';
  /** For a net from bullet's raw.bin: its tensors before rounding, with the factorisers apart. */
  unrounded?: Record<string, Float32Array>;
  private readonly hasText: boolean;

  /** `source` is the file that it was read from, where that holds more than the net: floats that get rounded, say. */
  constructor(
    architecture: Architecture,
    weights: Weights | Tensors,
    text: Uint8Array | undefined = defaultText(architecture.sections),
    readonly source?: Uint8Array,
  ) {
    super(architecture, weights);
    this.text = text ?? new Uint8Array();
    this.hasText = text !== undefined;
  }

  /** Undefined if the bytes are no such net. `arch` is needed only for a file that does not say what it is. */
  static read(bytes: Uint8Array, path: string, arch?: ArchSpec): NnueNet | undefined {
    const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const given = arch ? parseArchitecture(arch) : undefined;
    // A description knows better than a header. A preset in Stockfish's format fits only a file that says so.
    const fallback = given && !isStockfishFormat(given) ? given : undefined;
    const architecture = given && isDescribedName(given.name) ? given : (identify(file, path, given) ?? fallback);
    if (!architecture) return undefined;
    if (isRawFile(architecture, file)) {
      const unrounded = readRawFile(architecture, file, path);
      const rounded = new NnueNet(architecture, quantise(architecture, mergeFactorisers(unrounded)));
      // Only its file tells the padding that a run from it must keep.
      return Object.assign(NnueNet.read(rounded.toBytes(), path, arch)!, { unrounded });
    }
    const { tensors, text, source } = readNetFile(architecture, file, path);
    return new NnueNet(architecture, tensors, text, source);
  }

  get arch(): string {
    return this.architecture.name;
  }

  get description(): Record<string, unknown> | undefined {
    return storedForm(this.architecture).description;
  }

  /** `raw`, for a FEN or an EPD line. */
  evaluate(fen: string): number {
    return this.evaluateBoard(boardOfLine(fen));
  }

  /** The net's value in the engine's unit, for a FEN or an EPD line. */
  value(fen: string): number {
    return this.valueOfBoard(boardOfLine(fen));
  }

  describe(): Record<string, unknown> {
    const { name, features, relations, width, outputBuckets, valueScale } = this.architecture;
    const rows = relations.reduce((sum, relation) => sum + relation.rows, features.buckets * features.blockRows);
    const shape = { features: rows, width, stacks: outputBuckets, valueScale };
    const header = headerOf(this.architecture);
    if (header.length < 8 || !isStockfishFormat(this.architecture))
      return { format: isDescribedName(name) ? 'described' : 'bullet', ...shape };
    const hash = header.readUInt32LE(4).toString(16).padStart(8, '0');
    return { format: 'stockfish', hash, description: Buffer.from(this.text).toString(), ...shape };
  }

  portingKit(): Record<string, string> {
    return portingKit(this);
  }

  toOnnx(): OnnxGraph {
    return nnueGraph(this.architecture, this.tensors);
  }

  toBytes(): Uint8Array {
    return this.source ?? writeSections(this.architecture.sections, this.tensors, this.hasText ? this.text : undefined);
  }
}
