// What the other packages need and users do not. It may change in any release.
export { allocateBlock, borrowBlock, copyBlock, recycleBlock, sliceBlock } from './data/block.js';
export { distribution } from './data/distribution.js';
export { ResumableDataSet } from './data/resumable.js';
export { cos, exp, log, sigmoid, wholePower } from './maths.js';
export { mix32 } from './random.js';
export { DistinctCounter, positionKeys } from './sql/keys.js';
export { exportCheckpoint, loadNet, loadNetOrCheckpoint, type LoadedNet } from './train/net-file.js';
export { isCheckpoint, peekAtPlan, withSortedKeys } from './train/checkpoint.js';
export { commonSchemas, stageSchemas } from './train/parameters.js';
export { parseRecord } from './train/record.js';
export { replayTraining, type ReplayJob } from './train/reproduce.js';
export { TrainingRun, type RunSetup } from './train/run.js';
export { decodeOnnx, describeOnnx, encodeOnnx, isOnnxFile, resemblesOnnx, type OnnxModel } from './onnx/file.js';
export { ONNX_TYPES, OnnxGraph, type OnnxPort } from './onnx/graph.js';
export { ReaderService, ReaderThreads } from './train/loader/readers.js';
export { thinned } from './train/loader/validation.js';
export { lookIn } from './train/at-hand.js';
export { recordedPlan } from './train/recorded-plan.js';
export { compareUnits } from './train/units.js';
export { DataFile, type Recogniser } from './data/files/data-file.js';
export { Findings, type Place } from './data/files/findings.js';
export { firstLines, isComment, readLines, type Line } from './data/files/lines.js';
export { extensionOf, unpackBytes } from './data/files/unpack.js';
export { nameOfUnread } from './data/files/unread.js';
export {
  blocksOf,
  whatIsRead,
  writeDataSet,
  type Converted,
  type GameData,
  type Inspection,
} from './data/game-data.js';
export { formatName, givenFlag, labelOptions, onDataSets, readOptions, type ReadOptions } from './data/read-options.js';
export { gameAmong } from './data/which-game.js';
export { findTeachers } from './train/teachers.js';
export { withdraw } from './data/index-file.js';
export * from './shares/step.js';
export * from './shares/gpu.js';
export * from './shares/loop.js';
export * from './shares/data.js';
export * from './shares/labels.js';
export * from './shares/verify.js';
export * from './shares/engines.js';
export * from './shares/reversi.js';
export { ownsSpec, specOf } from './train/family.js';
