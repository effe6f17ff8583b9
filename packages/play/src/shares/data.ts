export type { Turns } from '../generate/game-notes.js';
export { recordReader } from '../generate/stored-games.js';
