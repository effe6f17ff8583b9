export { chess } from './open.js';
export { reversi } from './reversi/game.js';
