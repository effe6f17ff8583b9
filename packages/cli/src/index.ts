export { IgnError } from '@ign-train/base';
export { type ErrorCode } from '@ign-train/base/internal';
export type { LadderOptions, LadderResult } from '@ign-train/chess/internal';
export type { Converted, Inspection, ReadOptions } from '@ign-train/core/internal';
export type {
  AuditOptions,
  AuditResult,
  GenerateResult,
  RescoreOptions,
  RescoreResult,
  WorkResult,
} from '@ign-train/play';
export type { AttestDataOptions, AttestedData, PlayedGame } from '@ign-train/play/internal';
export { convertData, type ConvertOptions } from './data/convert.js';
export { openDataSet } from './data/games.js';
export { importData, type ImportOptions, type ImportResult } from './data/import.js';
export { inspectData, queryData } from './data/look.js';
export { gameRecords } from './data/records.js';
export { sampleData, type SampleOptions, type SampleResult } from './data/sample.js';
export { init, type InitOptions } from './init/init.js';
export {
  attestData,
  audit,
  generate,
  ladder,
  match,
  playAtTerminal,
  rescore,
  work,
  type GenerateOptions,
  type MatchOptions,
  type MatchResult,
  type PlayOptions,
  type WorkOptions,
} from './play.js';
export { planRecipe, type RecipePlan } from './recipe/dry-run.js';
export { runRecipe, type RunOptions, type RunResult } from './recipe/run.js';
export { report } from './report/readers.js';
export type { ReportOptions } from './report/report.js';
export { writeTable, type TableOptions, type WrittenTable } from './table.js';
export { bench, type BenchOptions, type BenchResult } from './train/bench.js';
export { checkNet, type CheckedNet, type CheckNetOptions } from './train/check-net.js';
export { listDevices, type Devices } from './train/devices.js';
export {
  convertNet,
  describeNet,
  evaluateNet,
  exportNet,
  netInfo,
  type ConvertedNet,
  type ConvertNetOptions,
  type EvaluateNetOptions,
  type NetOptions,
  type NetValue,
} from './train/nets.js';
export { permuteNet, type PermutedNet, type PermuteNetOptions } from './train/permute.js';
export { randomNet, type RandomNet, type RandomNetOptions } from './train/random-net.js';
export { similarity } from './train/similarity.js';
export { train, type TrainOptions } from './train/train.js';
export type { FreeChoices } from './verify/choice.js';
export type { PackOptions, VerifyOptions } from './verify/options.js';
export { pack, type Packed } from './verify/pack.js';
export { reproduce, type ReproduceOptions } from './verify/reproduce.js';
export type { VerifyResult } from './verify/result.js';
export { verify } from './verify/verify.js';
