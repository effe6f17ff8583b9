export { serveReversi } from '../reversi/serve.js';
