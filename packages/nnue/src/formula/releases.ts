// The formulas of released engines, in a description's words. Stored runs name these, so none may change.
import type { EngineFormula } from '../description/types.js';

export interface Release extends EngineFormula {
  /** The preset that it loads. */
  loads?: string;
  /** How its `id name` begins. */
  id?: RegExp;
  /** Its AVX2 build adds four products in 16 bits, which weights above 64 can saturate. */
  saturates?: boolean;
  /** Its true `pawn`, where training has an estimate. */
  exactPawn?: string;
}

const officers = (knight: number, bishop: number, rook: number, queen: number): string =>
  `(${knight} * knights + ${bishop} * bishops + ${rook} * rooks + ${queen} * queens)`;

const IGEL = officers(310, 330, 500, 1000);
const STOCKFISH = officers(781, 825, 1276, 2538);
const GAME_PHASE = officers(1, 1, 2, 4);

const igel = (score: string): EngineFormula => ({ score, tempo: 20 });
const igel32 = igel(`value * (600 + (${IGEL} + 200 * pawns) / 32 - 4 * clock) / 1024`);
const igel35 = igel(`value * (600 + 20 * ${IGEL} / 1024) / 1024 * (208 - clock) / 208`);

const stockfish14 = (base: number): Release => ({
  score: `value * (${base} + 32 * pawns + ${STOCKFISH} / 32) / 1024 * (100 - clock) / 100`,
  pawn: 208,
  saturates: true,
});

function stockfish17(base: number, perPawn: number, divisor: number, moves: number, cubic: string): Release {
  const pawnAt = (material: string): string => `cubic(clamp(${material}, 17, 78) / 58, ${cubic})`;
  return {
    score: `value * (${base} + ${perPawn} * pawns + ${STOCKFISH}) / ${divisor} * (${moves} - clock) / ${moves}`,
    pawn: pawnAt(`pawns + ${STOCKFISH} / 267`),
    exactPawn: pawnAt('material'),
  };
}
const PAWN_17 = '-37.45051876, 121.19101539, -132.78783573, 420.70576692';

const HALFKP = 'halfkp_256x2-32-32';
const HALFKA = 'halfkav2_512x2-16-32';
const mirrored = (width: number, hidden = 15): string => `halfkav2_hm_${width}x2-${hidden}-32`;

/** By the name that `--target` gives, each engine's oldest first. */
export const RELEASES: Readonly<Record<string, Release>> = {
  'igel-2.9.0': {
    ...igel(`value * (600 + (${IGEL} + 100 * pawns) / 32) / 1024`),
    loads: HALFKP,
    id: /^Igel (2\.9|3\.0)\./,
  },
  'igel-3.1.0': { ...igel(`value * (600 + (${IGEL} + 100 * pawns) / 32) / 1280`), loads: HALFKP, id: /^Igel 3\.1\./ },
  'igel-3.2.0': { ...igel32, loads: HALFKP, id: /^Igel 3\.2\./ },
  'igel-3.3.0': { ...igel32, loads: HALFKA, id: /^Igel 3\.3\./ },
  'igel-3.4.0': { ...igel32, loads: mirrored(1024, 8), id: /^Igel 3\.4\./ },
  'igel-3.5.0': igel35,
  'igel-3.6.0': {
    ...igel35,
    blend: { psqt: 121, layers: 135, divide: 128 },
    loads: mirrored(1024),
    id: /^Igel 3\.[56]\./,
  },
  'stockfish-12': {
    score: 'value * 5 / 4 * (100 - clock) / 100',
    tempo: 28,
    pawn: 208,
    loads: HALFKP,
    id: /^Stockfish 1[23]\b/,
  },
  'stockfish-14': { ...stockfish14(903), loads: HALFKA, id: /^Stockfish 14(?![.\d])/ },
  'stockfish-14.1': { ...stockfish14(883), loads: mirrored(1024, 8), id: /^Stockfish 14\.1\b/ },
  'stockfish-15.1': {
    score: `value * (1064 + 106 * ${STOCKFISH} / 5120) / 1024 * (195 - clock) / 211`,
    pawn: 361,
    loads: mirrored(1024),
    id: /^Stockfish 15\.1\b/,
    saturates: true,
  },
  'stockfish-16': {
    score: `value * (945 + ${STOCKFISH} / 64) / 1024 * (200 - clock) / 214`,
    pawn: 328,
    loads: mirrored(1536),
    id: /^Stockfish 16(?![.\d])/,
  },
  'stockfish-16.1': {
    score: `value * (915 + ${STOCKFISH} / 64 + 9 * pawns) / 1024 * (200 - clock) / 214`,
    pawn: 356,
    loads: mirrored(2560),
    id: /^Stockfish 16\.1\b/,
  },
  'stockfish-17': {
    ...stockfish17(73921, 532, 74715, 212, PAWN_17),
    loads: mirrored(3072),
    id: /^Stockfish 17(?![.\d])/,
  },
  'stockfish-17-small': { ...stockfish17(73921, 553, 68104, 212, PAWN_17), loads: mirrored(128) },
  'stockfish-17.1': {
    ...stockfish17(77777, 535, 77777, 212, '-13.50030198, 40.92780883, -36.82753545, 386.8300407'),
    loads: mirrored(3072),
    id: /^Stockfish 17\.1\b/,
  },
  'stockfish-18': {
    ...stockfish17(77871, 534, 77871, 199, '-72.32565836, 185.93832038, -144.58862193, 416.44950446'),
    loads: 'halfkav2_hm_threats_1024x2-15-32',
    id: /^Stockfish 18\b/,
  },
  'stockfish-19': {
    ...stockfish17(91000, 534, 91000, 199, '-142.72052667, 372.35176398, -340.71073572, 415.23490212'),
    loads: 'halfkav2_hm_threats_pairs_1024x2-32-32',
    id: /^Stockfish 19\b/,
  },
  'alexandria-9.0.10': {
    score: `value * (22400 + 100 * pawns + ${officers(422, 422, 642, 1015)}) / 32768 * (200 - clock) / 200`,
    pawn: 250,
  },
  'caissa-1.26.1': { score: `value * (52 + ${GAME_PHASE}) / 64 * (234 - clock) / 234`, pawn: 173 },
  'halogen-16.7.12': {
    score: `value * (15486 + 64 * pawns + ${officers(576, 560, 487, 1654)}) / 32768 * (279 - clock) / 231`,
  },
  'obsidian-16.14': {
    score: `value * (230 + 2 * pawns + ${officers(3, 3, 5, 12)}) / 330 * (200 - clock) / 200`,
    pawn: 240,
  },
  // Renegade's pawn grows with the ply; this is that of ply 64.
  'renegade-1.3.0': {
    score: `value * (52 + min(24, ${GAME_PHASE})) / 64 * (256 - clock) / 256`,
    pawn: 363,
    id: /^Renegade 1\.3\./,
  },
};

/** The release that calls itself so, with its true `pawn`. */
export function releaseNamed(engineName: string): EngineFormula | undefined {
  const release = Object.values(RELEASES).find(({ id }) => id?.test(engineName));
  return release && { ...release, pawn: release.exactPawn ?? release.pawn };
}
