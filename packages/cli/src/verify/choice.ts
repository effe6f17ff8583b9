export interface Choice {
  subject: string;
  what: string;
  /** Compressed, by itself. */
  bytes: number;
}

export interface FreeChoices {
  /** Of all together, compressed. */
  bytes: number;
  limit: number;
  /** The size of the net's file. */
  netBytes?: number;
  largest: Choice[];
}
