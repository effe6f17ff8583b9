export { ENGINE_NAME } from './identity.js';
export { chess } from './open.js';
export { builtinPlayers, type BuiltinOptions } from './player.js';
export { reversi } from './reversi/game.js';
export { treePlayers } from './tree-player.js';
export { serveUci, type UciOptions } from './uci/session.js';
