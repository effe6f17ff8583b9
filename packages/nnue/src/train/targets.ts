/**
 * How an engine turns a net's value into the centipawns that it reports: value * factor + offset.
 * With that formula inside the loss, the engine's scores come out in the scale of the labels.
 */
export interface Target {
  /** The engine's own worth of a knight, a bishop, a rook and a queen. */
  worth: readonly number[];
  /** `material` is both sides' non-pawn material. */
  factor(material: number, pawns: number, halfmove: number): number;
  offset: number;
}

const igel = (factor: Target['factor']): Target => ({ worth: [310, 330, 500, 1000], factor, offset: 20 });

const stockfish = (pawn: number, factor: Target['factor'], tempo = 0): Target => ({
  worth: [781, 825, 1276, 2538],
  factor: (material, pawns, halfmove) => (factor(material, pawns, halfmove) * 100) / pawn,
  offset: (tempo * 100) / pawn,
});

// Igel from 3.5.0 and Stockfish from 14 also shift a few percent between the PSQT and the layers; that is left out.
const igel33 = igel((n, p, h) => (600 + (n + 200 * p) / 32 - 4 * h) / 1024);
const stockfish14 = (base: number): Target =>
  stockfish(208, (n, p, h) => (((base + 32 * p + n / 32) / 1024) * (100 - h)) / 100);

export const targets: Readonly<Record<string, Target>> = {
  centipawns: { worth: [], factor: () => 1, offset: 0 },
  'igel-2.9.0': igel((n, p) => (600 + (n + 100 * p) / 32) / 1024),
  'igel-3.1.0': igel((n, p) => (600 + (n + 100 * p) / 32) / 1280),
  'igel-3.2.0': igel33,
  'igel-3.3.0': igel33,
  'igel-3.4.0': igel33,
  'igel-3.5.0': igel((n, _, h) => (((600 + (20 * n) / 1024) / 1024) * (208 - h)) / 208),
  'stockfish-12': stockfish(208, (_n, _p, h) => (1.25 * (100 - h)) / 100, 28),
  'stockfish-14': stockfish14(903),
  'stockfish-14.1': stockfish14(883),
  'stockfish-15.1': stockfish(361, (n, _, h) => (((1064 + (106 * n) / 5120) / 1024) * (195 - h)) / 211),
};
