import { parseFen } from '@ign-train/chess';
import type { NetFile } from '@ign-train/core';
import type { OnnxGraph } from '@ign-train/core/internal';
import { parseArchitecture, type Architecture } from './architecture.js';
import { namingPadding, readBulletNet, writeBulletNet } from './files/bullet.js';
import { headerOf, readStockfishNet, writeStockfishNet } from './files/stockfish.js';
import { Inference } from './inference.js';
import { portingKit } from './porting/kit.js';
import { nnueGraph } from './to-onnx.js';
import type { Weights } from './weights.js';

/** A quantised net. */
export class NnueNet extends Inference implements NetFile {
  /** The bytes that engines skip: the description in Stockfish's format, the padding in bullet's. */
  readonly text: Uint8Array;

  constructor(architecture: Architecture, weights: Weights, text?: Uint8Array) {
    super(architecture, weights);
    this.text =
      text ??
      (this.isBullet ? namingPadding(architecture) : Buffer.from(`${architecture.name}, trained with ign-train`));
  }

  /** Undefined if the bytes are no such net. `arch` is needed only for a file in bullet's layout from another trainer. */
  static read(bytes: Uint8Array, path: string, arch?: string): NnueNet | undefined {
    const given = arch ? parseArchitecture(arch) : undefined;
    const found =
      readStockfishNet(bytes, path) ?? readBulletNet(bytes, path, given?.activation === 'squared' ? given : undefined);
    return found && new NnueNet(found.architecture, found.weights, found.text);
  }

  get arch(): string {
    return this.architecture.name;
  }

  private get isBullet(): boolean {
    return this.architecture.activation === 'squared';
  }

  /** Takes a FEN or an EPD line. What follows the fourth field is no input of a net. */
  evaluate(fen: string): number {
    return this.evaluateBoard(
      parseFen(
        fen
          .trim()
          .split(/[\s;]+/, 4)
          .join(' '),
      ),
    );
  }

  describe(): Record<string, unknown> {
    const { features, width, stacks, valueScale } = this.architecture;
    const shape = { features: features.buckets * features.blockRows, width, stacks, valueScale };
    if (this.isBullet) return { format: 'bullet', ...shape };
    const hash = headerOf(this.architecture).file.toString(16).padStart(8, '0');
    return { format: 'stockfish', hash, description: Buffer.from(this.text).toString(), ...shape };
  }

  portingKit(): Record<string, string> {
    return portingKit(this);
  }

  toOnnx(): OnnxGraph {
    return nnueGraph(this.architecture, this.weights);
  }

  toBytes(): Uint8Array {
    return (this.isBullet ? writeBulletNet : writeStockfishNet)(this.architecture, this.weights, this.text);
  }
}
