// What the other packages need and users do not. It may change in any release.
export { ENGINE_NAME } from './identity.js';
export { isTreeSearch } from './open.js';
export { builtinPlayers } from './player.js';
export { treePlayers } from './tree-player.js';
export { simulationsOf } from './tree-service.js';
