export { IgnError, type ErrorCode, type ErrorKind } from '@ign-train/base';
export type { MatchLimit, MatchSide } from './options/match.js';
export type { TrainingData, TrainStage } from './options/train.js';
export type { LadderResult } from '@ign-train/chess/internal';
export type { AuditResult, EngineChoice, GenerateResult, RescoreResult, WorkResult } from '@ign-train/play';
export type { AttestedData, PlayedGame } from '@ign-train/play/internal';
export { attestData, audit, generate, ladder, match, playAtTerminal, rescore, work } from './play.js';
export type {
  AttestDataOptions,
  AuditOptions,
  GenerateOptions,
  LadderOptions,
  MatchOptions,
  MatchResult,
} from './play.js';
export type { PlayOptions, RescoreOptions, WorkOptions } from './play.js';
export { convertData, type ConvertOptions } from './data/convert.js';
export { openDataSet } from './data/games.js';
export type { Converted, Inspection, ReadOptions } from '@ign-train/core/internal';
export { importData, type Declaration, type ImportOptions, type ImportResult } from './data/import.js';
export { inspectData, queryData } from './data/look.js';
export { sampleData, type SampleOptions, type SampleResult, type WrittenDataSet } from './data/sample.js';
export { bench, type BenchOptions, type BenchResult } from './train/bench.js';
export { convertNet, describeNet, evaluateNet, exportNet, netInfo } from './train/nets.js';
export type { ConvertedNet, ConvertNetOptions, EvaluateNetOptions, NetOptions, NetValue } from './train/nets.js';
export { randomNet, type RandomNet, type RandomNetOptions } from './train/random-net.js';
export { reproduce, type ReproduceOptions } from './verify/reproduce.js';
export { train, type TrainOptions } from './train/train.js';
export type { GenerationsResult, Round } from './recipe/generations.js';
export type { Promotion } from './recipe/match-step.js';
export { planRecipe, type PlannedStep, type RecipePlan } from './recipe/dry-run.js';
export { runRecipe, type RunOptions, type RunResult } from './recipe/run.js';
export type { ReportOptions } from './report/report.js';
export { report } from './report/readers.js';
export { similarity } from './train/similarity.js';
export { init, type InitOptions } from './init/init.js';
export { writeTable, type TableOptions, type WrittenTable } from './table.js';
export { verify } from './verify/tools.js';
export type { Tested, Untested } from './verify/findings.js';
export type { VerifyResult } from './verify/verify.js';
export type { VerifyOptions } from './verify/options.js';
