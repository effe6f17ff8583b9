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

/** `pawn` is the score that the engine prints as 100. */
const engine = (worth: number[], pawn: number, factor: Target['factor'], tempo = 0): Target => ({
  worth,
  factor: (material, pawns, halfmove) => (factor(material, pawns, halfmove) * 100) / pawn,
  offset: (tempo * 100) / pawn,
});

const stockfish = (pawn: number, factor: Target['factor'], tempo = 0): Target =>
  engine([781, 825, 1276, 2538], pawn, factor, tempo);

// Igel from 3.5.0 and Stockfish from 14 also shift a few percent between the PSQT and the layers; that is left out.
const igel33 = igel((n, p, h) => (600 + (n + 200 * p) / 32 - 4 * h) / 1024);
const stockfish14 = (base: number): Target =>
  stockfish(208, (n, p, h) => (((base + 32 * p + n / 32) / 1024) * (100 - h)) / 100);

/** From Stockfish 17, a pawn is a cubic in the material at 1, 3, 3, 5 and 9, which is within 4% of p + n / 267. */
function stockfish17(base: number, perPawn: number, divisor: number, moves: number, cubic: number[]): Target {
  return stockfish(100, (n, p, h) => {
    const z = Math.max(17, Math.min(78, p + n / 267)) / 58;
    const pawn = ((cubic[0] * z + cubic[1]) * z + cubic[2]) * z + cubic[3];
    return (((base + perPawn * p + n) / divisor) * (1 - h / moves) * 100) / pawn;
  });
}
const PAWN_17 = [-37.45051876, 121.19101539, -132.78783573, 420.70576692];

const PHASE = [1, 1, 2, 4];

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
  'stockfish-16': stockfish(328, (n, _, h) => (((945 + n / 64) / 1024) * (200 - h)) / 214),
  'stockfish-16.1': stockfish(356, (n, p, h) => (((915 + n / 64 + 9 * p) / 1024) * (200 - h)) / 214),
  'stockfish-17': stockfish17(73921, 532, 74715, 212, PAWN_17),
  'stockfish-17-small': stockfish17(73921, 553, 68104, 212, PAWN_17),
  'stockfish-17.1': stockfish17(77777, 535, 77777, 212, [-13.50030198, 40.92780883, -36.82753545, 386.8300407]),
  'stockfish-18': stockfish17(77871, 534, 77871, 199, [-72.32565836, 185.93832038, -144.58862193, 416.44950446]),
  'stockfish-19': stockfish17(91000, 534, 91000, 199, [-142.72052667, 372.35176398, -340.71073572, 415.23490212]),
  'alexandria-9.0.10': engine(
    [422, 422, 642, 1015],
    250,
    (n, p, h) => (((22400 + 100 * p + n) / 32768) * (200 - h)) / 200,
  ),
  'caissa-1.26.1': engine(PHASE, 173, (n, _, h) => (((52 + n) / 64) * (234 - h)) / 234),
  'halogen-16.7.12': engine(
    [576, 560, 487, 1654],
    100,
    (n, p, h) => (((15486 + 64 * p + n) / 32768) * (279 - h)) / 231,
  ),
  'obsidian-16.14': engine([3, 3, 5, 12], 240, (n, p, h) => (((230 + 2 * p + n) / 330) * (200 - h)) / 200),
  // Renegade's pawn grows with the ply; this is that of ply 64.
  'renegade-1.3.0': engine(PHASE, 363, (n, _, h) => (((52 + Math.min(24, n)) / 64) * (256 - h)) / 256),
};
