// The part of this package that needs nothing of Node, for its siblings' /web entry points. It may change in any release.
export { ATTACKS, bishopAttacks, kingAttacks, knightAttacks, pawnAttacks, rookAttacks } from './board/attacks.js';
export { dropLowest, lowestBit } from './board/bits.js';
export { hasLegalMove, legalMoves, MAX_MOVES } from './board/generate.js';
export { isInsufficientMaterial, pieceCount } from './board/rules.js';
export * from './board/types.js';
export * from './web.js';
export { boardOfLine } from './board/fen.js';
export { Budget, DEFAULT_OVERHEAD_MS } from './search/budget.js';
export { DEFAULT_HASH_MB, MAX_HASH_MB } from './search/transposition-table.js';
