export { nativeGamesDecoder } from '../games.js';
