// The one gate that every label passes. It refuses what the board contradicts, unless a flag says so.
import { IgnError } from '@ign-train/base';
import type { Block } from '../block.js';
import { Evidence, type Stretch, type Witness } from './evidence.js';
import { CONTRADICTS, judgeSides, signFault, suggestedSides, unitFault, type Scrutiny } from './judge.js';

/** Why a source's labels were read as they were. */
export type Basis = 'flag' | 'convention' | 'none';

export interface Side {
  isMovers: boolean;
  basis: Basis;
}

/** A file, an engine, or one engine of a file. */
export interface LabelSource {
  /** Starts a message, and tells sources apart. */
  name: string;
  /** Absent for labels that have no side to get wrong. */
  scores?: Side;
  results?: Side;
  /** Replaces the usual advice about scores from the wrong side. */
  advice?: string;
}

export interface GateOptions {
  /** Score units in a pawn. */
  unit: number;
  /** `none` where the unit is known, and not to be judged. */
  unitBasis: Basis;
  scrutiny?: Scrutiny;
  /** The weight that overturns a convention. */
  margin?: number;
  onWarning?: (message: string) => void;
}

/** A large source is also judged a stretch at a time, which finds a part that differs, and finds it early. */
const STRETCH_ROWS = 1 << 16;
/** Of each stretch but the first, only this many rows are questioned. */
const QUESTIONED_ROWS = 1 << 12;
const STRETCH_MARGIN = 200;
const FEW_SOURCES = 8;
const MAX_SOURCES = 10_000;

interface Case {
  source: LabelSource;
  rows: number;
  whole: Evidence;
  stretch: Evidence;
}

export class LabelGate<Rows extends Block = Block> {
  private readonly cases = new Map<string, Case>();
  private readonly warned = new Set<string>();

  constructor(
    private readonly witness: Witness<Rows>,
    private readonly options: GateOptions,
  ) {}

  /** Takes rows whose labels are the mover's if they were read rightly. It may refuse at once. */
  add(source: LabelSource, block: Rows, { start = 0, end = block.rows, player }: Partial<Stretch> = {}): void {
    const found = this.caseOf(source);
    while (found && start < end) {
      const at = found.rows % STRETCH_ROWS;
      const rows = Math.min(end - start, STRETCH_ROWS - at);
      const inStretch = Math.min(rows, QUESTIONED_ROWS - at);
      const inWhole = found.rows < STRETCH_ROWS ? rows : inStretch;
      found.whole.add(this.witness, block, { start, end: start + inWhole, player }, this.options.unit);
      found.stretch.add(this.witness, block, { start, end: start + inStretch, player }, this.options.unit);
      found.rows += rows;
      start += rows;
      if (at + rows < STRETCH_ROWS) continue;
      this.judgeStretch(found);
      if (found.rows === STRETCH_ROWS) this.judge(found);
    }
  }

  /** Judges all that it has seen. More rows may follow. */
  check(): void {
    for (const found of this.cases.values()) {
      this.judge(found);
      this.judgeStretch(found);
    }
  }

  private caseOf(source: LabelSource): Case | undefined {
    if (!this.cases.has(source.name) && this.cases.size < MAX_SOURCES)
      this.cases.set(source.name, { source, rows: 0, whole: new Evidence(), stretch: new Evidence() });
    const found = this.cases.get(source.name);
    // A reader learns how labels are written when it meets the first.
    if (found)
      found.source = {
        ...source,
        scores: source.scores ?? found.source.scores,
        results: source.results ?? found.source.results,
      };
    return found;
  }

  private get scrutiny(): Scrutiny {
    return this.options.scrutiny ?? (this.cases.size > FEW_SOURCES ? 'clear' : 'all');
  }

  private judgeStretch(found: Case): void {
    this.requireSides(found.source, found.stretch, STRETCH_MARGIN, 'in a part of it, ');
    found.stretch = new Evidence();
  }

  private judge({ source, whole }: Case): void {
    const { unit, unitBasis, margin = CONTRADICTS } = this.options;
    this.requireSides(source, whole, margin);
    const sign = signFault(whole, margin, this.scrutiny);
    const asRead = this.flag('scores', source.scores?.isMovers ?? true);
    if (sign)
      this.object(source, source.scores?.basis, sign, `mend what wrote them, or overrule the board with ${asRead}`);

    const open = { scores: source.scores?.basis === 'none', results: source.results?.basis === 'none' };
    const suggested = suggestedSides(whole, open);
    for (const labels of ['scores', 'results'] as const) {
      if (!open[labels] || !whole.matters[labels] || suggested[labels] === 'right') continue;
      const flags = `${this.flag(labels, false)} or ${this.flag(labels, true)}`;
      this.object(source, 'none', `nothing shows which side the ${labels} are from`, `${flags} says which`);
    }

    const pawn = unitBasis === 'none' ? undefined : unitFault(whole, unit, this.scrutiny);
    if (pawn === undefined) return;
    const cause = `by the board, the score unit is about ${Number(pawn.toPrecision(2))}, not ${unit}`;
    this.object(source, unitBasis, cause, '--score-unit says what it is');
  }

  private requireSides(source: LabelSource, evidence: Evidence, margin: number, where = ''): void {
    // Among many stretches, as among many sources, one would have only hopeful draws.
    const sides = judgeSides(evidence, margin, where && this.scrutiny === 'all' ? 'clear' : this.scrutiny);
    const wrong = (['scores', 'results'] as const).filter((labels) => source[labels] && sides[labels] === 'wrong');
    for (const isGiven of [false, true]) {
      const group = wrong.filter((labels) => (source[labels]!.basis === 'flag') === isGiven);
      if (group.length === 0 || (where && this.warned.has(source.name))) continue;
      const views = group.map((labels) => `the ${labels} are from ${this.sideName(!source[labels]!.isMovers)}`);
      const flags = (isMovers: (side: Side) => boolean): string =>
        group.map((labels) => this.flag(labels, isMovers(source[labels]!))).join(' ');
      const usual = `${flags((side) => !side.isMovers)} reads them so, and ${flags((side) => side.isMovers)} overrules the board`;
      const advice = group[0] === 'scores' && source.advice ? source.advice : usual;
      this.object(source, isGiven ? 'flag' : 'convention', `${where}by the board, ${views.join(' and ')}`, advice);
    }
  }

  private sideName(isMovers: boolean): string {
    return isMovers ? "the mover's side" : `${this.witness.firstPlayer}'s side`;
  }

  private flag(labels: string, isMovers: boolean): string {
    return `--${isMovers ? 'mover' : this.witness.firstPlayer.toLowerCase()}-${labels}`;
  }

  private object({ name }: LabelSource, basis: Basis | undefined, cause: string, advice: string): void {
    if (basis !== 'flag') throw new IgnError('BAD_LABELS', `${name}: ${cause}; ${advice}`);
    if (!this.warned.has(name)) this.options.onWarning?.(`${name}: ${cause}; the labels are taken as given`);
    this.warned.add(name);
  }
}
