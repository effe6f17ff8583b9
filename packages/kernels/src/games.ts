import { addon, chooseBackend, type Backend } from './backend.js';

/** Fills the columns of a chess block from a block of stored games. False if the bytes end first. */
export type GamesDecoder = (bytes: Uint8Array, block: { rows: number; columns: object }) => boolean;

interface Exports {
  decodeGames(backend: Backend, ...call: Parameters<GamesDecoder>): boolean;
}

/** Undefined for the TypeScript backend: the twin is the chess package's own decoder. */
export function nativeGamesDecoder(backend = chooseBackend()): GamesDecoder | undefined {
  return backend === 'typescript' ? undefined : (...call) => addon<Exports>().decodeGames(backend, ...call);
}
