// One of the threads that read training data.
import { workerData } from 'node:worker_threads';
import { answerCalls } from '@ign-train/base/internal';
import { type Plan, ReaderService } from '@ign-train/core/internal';
import { decoders } from './data/games.js';
import { familyOf } from './train/families.js';

const plan: Plan = workerData;
answerCalls(new ReaderService(familyOf(plan.arch), plan, decoders));
