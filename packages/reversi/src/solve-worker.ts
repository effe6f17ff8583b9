import { answerCalls } from '@ign-train/base/internal';
import { SolveService } from './data/solve.js';

answerCalls(new SolveService());
