// One of the threads of `data sample --shuffle`.
import { workerData } from 'node:worker_threads';
import { answerCalls } from '@ign-train/base/internal';
import { DataSet } from '@ign-train/core';
import { SampleReader, ShuffleService, type ShuffleSetup } from '@ign-train/core/internal';
import { decoders, gameOf } from './data/games.js';

const { inputs, plan, scratch, piling }: ShuffleSetup = workerData;
const sets = inputs.map(({ folder, index, sha256 }) => new DataSet(folder, index, sha256, decoders));
answerCalls(new ShuffleService(new SampleReader(sets, gameOf(sets[0]).table, plan), scratch, piling));
