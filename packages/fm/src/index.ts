export { EvalFile } from './file/eval-file.js';
