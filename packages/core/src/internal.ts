// What the other packages need and users do not. It may change in any release.
export { BitReader, BitWriter, wrongFields } from './data/bits.js';
export {
  allocateBlock,
  BLOCK_ROWS,
  borrowBlock,
  copyBlock,
  recycleBlock,
  rowBytes,
  sliceBlock,
  type Block,
  type Layout,
} from './data/block.js';
export type { ShardDecoder } from './data/data-set.js';
export { distribution, type Distribution } from './data/distribution.js';
export { lastRow, readRows, type Row } from './data/files/csv.js';
export { DataFile, type Recogniser } from './data/files/data-file.js';
export { Findings, type Found, type Place } from './data/files/findings.js';
export { HelperThreads } from './data/files/helper-threads.js';
export { Input, type Origin } from './data/files/input.js';
export { firstLines, forEachLine, isComment, Line, linesOf, readLines, withoutTitle } from './data/files/lines.js';
export { readChunks, type RecordFinder, type TextChunk } from './data/files/text-chunks.js';
export { extensionOf, unpackBytes } from './data/files/unpack.js';
export { nameOfUnread } from './data/files/unread.js';
export { loadZstd } from './data/files/zstd.js';
export {
  blocksOf,
  importRecord,
  whatIsRead,
  writeDataSet,
  type Converted,
  type GameData,
  type Inspection,
} from './data/game-data.js';
export { GameShard, keptRows, type GameCodec, type Plies } from './data/game-shard.js';
export { bytesOf, gatherRows } from './data/gather.js';
export {
  isDataSet,
  withdraw,
  type BlockEntry,
  type DataSetIndex,
  type DataSetKind,
  type IndexedFile,
  type Shard,
} from './data/index-file.js';
export { Evidence, type Witness } from './data/labels/evidence.js';
export { LabelGate, type Basis, type LabelSource, type Side } from './data/labels/gate.js';
export { suggestedSides } from './data/labels/judge.js';
export {
  formatName,
  givenFlag,
  labelSettings,
  onDataSets,
  readOptions,
  type ReadOptions,
} from './data/read-options.js';
export { ResumableDataSet } from './data/resumable.js';
export { shardOfGames, type NewShard } from './data/shard-file.js';
export { gameAmong } from './data/which-game.js';
export { DataSetWriter } from './data/writer.js';
export { cos, exp, log, sigmoid, wholePower } from './maths.js';
export { isOnnxFile } from './onnx/file.js';
export { OnnxGraph } from './onnx/graph.js';
export { decodeOnnx, describeOnnx, encodeOnnx, resemblesOnnx } from './onnx/model.js';
export { mix32, Random } from './random.js';
export { DistinctCounter, positionKeys } from './sql/keys.js';
export { bytesOfMemoryLimit } from './sql/memory-size.js';
export { queryDataSet, writeParquet, type QueryResult } from './sql/query.js';
export { SampleReader } from './sql/sample-reader.js';
export { SAMPLER, type SampleSettings, type Stratum } from './sql/sample-settings.js';
export { sampleDataSets } from './sql/sample.js';
export { ShuffleService } from './sql/shuffle-service.js';
export type { ShuffleSetup } from './sql/shuffle.js';
export { sourceLabels, type GameTable, type SqlColumn } from './sql/table.js';
export { lookIn } from './train/at-hand.js';
export { isCheckpoint, peekAtPlan, readCheckpoint, withSortedKeys, writeCheckpoint } from './train/checkpoint.js';
export { CHECKPOINT_MINUTES } from './train/checkpointing.js';
export type { Bar, Diagnosis, DiagnosisInput, Exhibit, Topic } from './train/diagnosis.js';
export {
  ownsSpec,
  prepareFamily,
  specOf,
  type ArchSpec,
  type ExportedNet,
  type Model,
  type ModelOptions,
  type ModelState,
  type NetFile,
  type PlanOf,
  type Review,
  type Sampler,
  type Selection,
  type StateExporter,
  type StateView,
  type StepSettings,
  type StoredArchitecture,
} from './train/family.js';
export { fitPlan } from './train/loader/fit.js';
export { ReaderService, ReaderThreads } from './train/loader/readers.js';
export { thinned } from './train/loader/validation.js';
export { exportCheckpoint, loadNet, loadNetOrCheckpoint, readForExport, type LoadedNet } from './train/net-file.js';
export {
  commonSchemas,
  type CommonParameters,
  type ParameterSchema,
  type ParameterSchemas,
  type StageParameters,
} from './train/parameters.js';
export {
  conversionPlan,
  makePlan,
  parametersOfStage,
  stageSchemasOf,
  type GivenParameters,
  type GivenStage,
  type Plan,
} from './train/plan.js';
export { parseRecord, readTrainingRecord, type TimedMeasurement, type TrainingRecord } from './train/record.js';
export { recordedPlan } from './train/recorded-plan.js';
export { replayTraining, type ReplayResult } from './train/reproduce.js';
export { TrainingRun } from './train/run.js';
export { findTeachers } from './train/teachers.js';
export { trainInFolder, type TrainingJob, type TrainingResult } from './train/train.js';
export { compareUnits } from './train/units.js';
