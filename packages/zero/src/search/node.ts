const UNPROVEN = -1;

/** A position in the tree, with the move that leads to it. Values are those of the side that made that move. */
export class Node {
  visits = 0;
  total = 0;
  /** Like `total`, for the chance of a draw. */
  draws = 0;
  /** Simulations that have passed through and wait for the net. */
  pending = 0;
  children: Node[] | undefined = undefined;
  isDraw = false;
  /** Plies until mate, once that is proven: even if the side to move here is mated, odd if it mates. */
  mateIn = UNPROVEN;

  constructor(
    readonly move: number,
    public prior: number,
  ) {}

  get isProven(): boolean {
    return this.mateIn !== UNPROVEN;
  }

  /** Whether the move that leads here is proven to win. */
  get wins(): boolean {
    return this.mateIn % 2 === 0;
  }

  get value(): number {
    if (this.isProven) return this.wins ? 1 : -1;
    return this.visits === 0 ? 0 : this.total / this.visits;
  }

  /** One winning move proves a position, and so do only losing ones. */
  prove(): void {
    const children = this.children!;
    const winning = children.filter((child) => child.wins);
    if (winning.length > 0) this.mateIn = 1 + Math.min(...winning.map((child) => child.mateIn));
    else if (children.every((child) => child.isProven))
      this.mateIn = 1 + Math.max(...children.map((child) => child.mateIn));
  }
}
