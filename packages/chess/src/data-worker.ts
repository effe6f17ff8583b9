import { answerCalls } from '@ign-train/base/internal';
import { DataService } from './data/parts.js';

answerCalls(new DataService());
