// What a family can say about a trained net, in terms that the report shows without knowing the family.

/** A bar's label and its height. */
export type Bar = [label: string, value: number];

export type Exhibit =
  | { kind: 'table'; headings: string[]; rows: (string | number)[][] }
  /** `x` and `y` name the axes, with their units. */
  | { kind: 'bars'; x: string; y: string; bars: Bar[] }
  | { kind: 'boards'; boards: { fen: string; caption: string }[] };

export interface Topic {
  title: string;
  /** How to read it. */
  note: string;
  exhibits: Exhibit[];
  /** A sentence for each thing that is out of the ordinary, which names the setting to change. */
  findings: string[];
}

export interface Diagnosis {
  topics: Topic[];
  /** The sign of it, if the run came apart. */
  diverged?: string;
  /** Why the net would not play in its engine as it was meant to, with the setting to change. */
  unfit?: string[];
  /** What the author must hear even without the report. */
  warnings: string[];
}

export interface DiagnosisInput<Parameters, Net> {
  net: Net;
  parameters: Parameters;
  validation: Uint32Array;
  /** Drawn evenly from the batches, where they are at hand. */
  training?: Uint32Array;
  positionsSeen: number;
  /** Says so, if the loss ended far above where it began. */
  rise?: string;
  /** Nets whose scale this one should have, each with what to call it, such as "its starting net". */
  references?: { role: string; net: Net; isStart?: boolean }[];
}
