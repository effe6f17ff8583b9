import { addon, chooseBackend, type Backend } from './backend.js';

/** A place in the bytes, and the rows that are filled. */
export interface BinpackCursor {
  at: number;
  rows: number;
}

/**
 * Decodes whole chains of a .binpack chunk into the columns of a chess block, until `enoughRows` are filled. `game` gets
 * one more than the row of the chain's stem. It stops in front of a chain that is damaged, unusual or too long for the block.
 */
export type BinpackDecoder = (
  bytes: Uint8Array,
  block: { rows: number; columns: object },
  cursor: BinpackCursor & { enoughRows: number },
) => BinpackCursor;

interface Exports {
  decodeBinpack(backend: Backend, ...call: Parameters<BinpackDecoder>): BinpackCursor;
}

/** Undefined for the TypeScript backend: the twin is the chess package's own decoder. */
export function nativeBinpackDecoder(backend = chooseBackend()): BinpackDecoder | undefined {
  return backend === 'typescript' ? undefined : (...call) => addon<Exports>().decodeBinpack(backend, ...call);
}
