import {
  ARGUMENT,
  option,
  REQUIRED,
  threadsOption,
  type Option,
  type OptionsOf,
  type Traits,
} from '@ign-train/base/internal';
import {
  isDataSet,
  type ArchSpec,
  type CommonParameters,
  type StageParameters,
  CHECKPOINT_MINUTES,
  commonSchemas,
  ownsSpec,
  stageSchemasOf,
} from '@ign-train/core/internal';
import type { FmParameters } from '@ign-train/fm/internal';
import type { NnueParameters } from '@ign-train/nnue/internal';
import { signingOption } from '@ign-train/provenance/internal';
import type { ZeroParameters } from '@ign-train/zero/internal';
import { families, familySchemas, knownArchitectures } from '../train/families.js';
import { archOption } from './arch.js';

/** Data set folders or bare files. Without weights, each counts by its positions. */
export type TrainingData = string | (string | { path: string; weight?: number })[];
export type TrainStage = OptionsOf<typeof stageOptions>;

type Parameters = Partial<Omit<CommonParameters, 'arch'> & NnueParameters & FmParameters & ZeroParameters>;

/** A number may be written as a count, such as `20m`. */
type WithCounts<Values> = { [Name in keyof Values]?: Values[Name] | (number extends Values[Name] ? string : never) };

interface Run {
  data?: TrainingData;
  validation?: string[];
  parameters?: WithCounts<Parameters>;
  stages?: Omit<Run, 'stages'>[];
}

function hasDataSet({ data = [], validation = [], stages = [] }: Run): boolean {
  const paths = [data, validation].flat().map((one) => (typeof one === 'string' ? one : one.path));
  return paths.some(isDataSet) || stages.some(hasDataSet);
}

function schedulesOf({ parameters, stages = [{}] }: Run): (string | undefined)[] {
  return stages.map((stage) => stage.parameters?.schedule ?? parameters?.schedule);
}

const parametersWithoutEffect: Record<string, Traits['noEffect']> = {
  drops: (run: Run) => !schedulesOf(run).includes('step') && 'without the step schedule',
  finalRateRatio: (run: Run) => schedulesOf(run).every((one) => one === 'constant') && 'on a constant schedule',
};

/** Which parameters there are, and what values fit, depends on the architecture. So its plan checks them. */
function parameterTraits(name: string): Traits {
  const family = families.find(({ parameterSchemas }) => name in parameterSchemas);
  const heading = family ? `Parameters of ${family.architectures[0]} and its like:` : 'Training parameters:';
  return { heading, code: false, noEffect: parametersWithoutEffect[name] };
}

function parameterGroup<Values>(schemas: object): Option<Values> {
  const properties = option.each(
    Object.fromEntries(Object.entries(schemas).filter(([name]) => name !== 'arch')),
    parameterTraits,
  );
  return option.of<Values>('object')('', { flat: true, code: false, properties });
}

const inputs = { items: { type: 'string' }, path: true, patterns: true, code: false } as const;

export const deviceOption = option.text("where the steps run: cpu, opencl or cuda, with a card's number as in cuda:1", {
  unlessGiven: 'cpu',
  placeholder: '<name>',
  neutral: true,
});

export const stageOptions = {
  data: option.of<TrainingData>('array')("the stage's own data", inputs),
  validation: option.of<string | string[]>('array')("the stage's own data to measure on", inputs),
  parameters: parameterGroup<WithCounts<StageParameters & NnueParameters>>(
    Object.assign({}, ...families.map(stageSchemasOf)),
  ),
};

export const trainOptions = {
  arch: archOption(`a description's YAML or JSON file, or a name such as ${knownArchitectures.join(', ')}`, REQUIRED),
  data: option.of<TrainingData>('array')('data set folders, or files', inputs),
  out: option.path('the folder for the net, its manifest and the checkpoint', REQUIRED),
  validation: option.of<string | string[]>('array')('data to measure on; without it, whole games are held out', {
    ...inputs,
    noEffect: ({ validation = [], stages = [{}] }: Run) =>
      validation.length > 0 && stages.every((stage) => stage.validation) && 'when every stage has its own',
  }),
  from: option.path('start from this net or checkpoint, which may be a smaller one of the same kind'),
  teacher: option.path("the net that labelled the data, to compare the new net's scale with", {
    neutral: true,
    noEffect: ({ arch }: { arch: ArchSpec }) =>
      families.some((family) => ownsSpec(family, arch) && !family.diagnose) && 'on a net that is not an NNUE',
  }),
  generation: option.text("the start of the net's name", { default: 'gen-0', placeholder: '<name>' }),
  threads: threadsOption,
  device: deviceOption,
  checkpointEvery: option.count('positions between the checkpoints that the manifest records', {
    unlessGiven: '50m, more in a long run',
    neutral: true,
    code: false,
  }),
  checkpointMinutes: option.number('the most minutes between saves, which is what a crash can lose', {
    exclusiveMinimum: 0,
    default: CHECKPOINT_MINUTES,
    neutral: true,
  }),
  keepCheckpoints: option.toggle('keep every checkpoint, not only the latest', { neutral: true }),
  allowRepeats: option.toggle('accept data sets that hold the same games, or validation data that is trained on', {
    neutral: true,
  }),
  allowUnfit: option.toggle(
    "write a net whose scale is far from its teacher's or its start's, whose data sets disagree in scale, or that would saturate",
    {
      neutral: true,
    },
  ),
  scoreUnit: option.number('score units in a pawn, for data given as files', {
    exclusiveMinimum: 0,
    unlessGiven: '100',
    noEffect: (run: Run) => hasDataSet(run) && 'on a data set, which keeps the unit that it was made with',
  }),
  signing: signingOption,
  parameters: parameterGroup<WithCounts<Parameters>>({ ...commonSchemas, ...familySchemas }),
  stages: option.of<TrainStage[]>('array')('parts of the run, one after the other', {
    flag: false,
    properties: stageOptions,
  }),
};

export const reproduceOptions = {
  net: option.path('a net or a checkpoint, with its manifest beside it', ARGUMENT),
  data: option.paths('data sets, or folders that hold them up to three levels down; a starting net there is found too'),
  from: option.path('the starting net, if the run had one'),
  checkpoint: option.path('replay only from this checkpoint to the next'),
  stretches: option.count('stop after this many checkpoints', { unlessGiven: 'all, or 1 with --checkpoint' }),
  threads: threadsOption,
  device: deviceOption,
};

export const benchOptions = {
  arch: option.of<string | string[]>('array')('names or descriptions; several are timed in turn and compared', {
    items: { type: 'string' },
    default: 'halfkp_256x2-32-32',
    placeholder: '<name>',
  }),
  data: option.paths('data set folders or files', { unlessGiven: 'random chess games' }),
  positions: option.count('positions to train on', { default: 5_000_000, code: 'BAD_PARAMETER' }),
  batch: option.count('positions in a step', { default: 16384, code: 'BAD_PARAMETER' }),
  threads: threadsOption,
  device: deviceOption,
};
