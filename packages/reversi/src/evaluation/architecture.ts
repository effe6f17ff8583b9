import { IgnError } from '@ign-train/base';
import { patterns, shapes, type Pattern, type Shape } from './patterns.js';

const NAME = /^edax-fm-([1-9]\d{0,2})((?:-[^-]+)*)$/;

export interface LatentPattern extends Pattern {
  /** Its place among all the patterns. */
  number: number;
  firstRow: number;
}

/** What an Edax FM is compiled for: K, and the shapes whose patterns have latent rows. */
export class Architecture {
  /** `edax-linear`, `edax-fm-K` for all shapes, or such as `edax-fm-16-corner-edge`. */
  readonly name: string;
  /** In the file's order. */
  readonly shapes: Shape[];
  readonly patterns: LatentPattern[] = [];
  readonly rows: number = 0;

  constructor(
    /** K, the length of a latent row; 0 for plain Edax. */
    readonly width: number,
    chosen = shapes,
  ) {
    this.shapes = width ? shapes.filter((shape) => chosen.includes(shape)) : [];
    const suffix = this.isPartial ? this.shapes.map(({ name }) => `-${name}`).join('') : '';
    this.name = width ? `edax-fm-${width}${suffix}` : 'edax-linear';
    for (const [number, pattern] of patterns.entries()) {
      if (!this.shapes.includes(pattern.shape)) continue;
      this.patterns.push({ ...pattern, number, firstRow: this.rows });
      this.rows += pattern.shape.codes;
    }
  }

  /** The shapes may come in any order. */
  static parse(name: string): Architecture {
    if (name === 'edax-linear') return new Architecture(0);
    const [, width, list] = NAME.exec(name) ?? [];
    if (!width) {
      const forms = 'edax-linear nor edax-fm-K, such as edax-fm-32 or edax-fm-16-corner-edge';
      throw new IgnError('BAD_ARCHITECTURE', `"${name}" is neither ${forms}`);
    }
    const chosen = list
      .split('-')
      .slice(1)
      .map((word) => {
        const shape = shapes.find((other) => other.name === word);
        if (shape) return shape;
        const choices = shapes.map((other) => other.name).join(', ');
        throw new IgnError('BAD_ARCHITECTURE', `${name}: "${word}" is no pattern of Edax; choose from ${choices}`);
      });
    return new Architecture(Number(width), list ? chosen : shapes);
  }

  /** Whether some shapes have latent rows and others have none. */
  get isPartial(): boolean {
    return this.width > 0 && this.shapes.length < shapes.length;
  }

  /** The constants of `eval.c` in Edax FM. */
  get constants(): string {
    const active = shapes.map((shape) => Number(this.shapes.includes(shape)));
    return `EVAL_LATENT_VECTOR_DIM = ${this.width}; ACTIVE_FM_PATTERNS = {${active.join(', ')}}`;
  }
}

/** The rows of a file in which every shape has them. */
export const LATENT_ROWS = new Architecture(1).rows;
