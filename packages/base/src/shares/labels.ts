export { makeScratchFolder } from '../leftovers.js';
