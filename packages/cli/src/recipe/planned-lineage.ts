// The statements that a recipe would leave, about empty files, so that the real check can judge them before any work.
import { join } from 'node:path';
import { writeAtomic } from '@ign-train/base/internal';
import { originOfFormats, sniffReversiFormat } from '@ign-train/reversi/internal';
import {
  generateKeyFiles,
  loadSigningKey,
  readArtifact,
  writeDataSetManifest,
  writeNetManifest,
  type Artifact,
  type Signing,
  type Source,
} from '@ign-train/provenance';
import { declaredSource } from '../data/import.js';
import { isFolder } from '../data/paths.js';
import { gameNamed } from '../games.js';
import { archName } from '../train/families.js';
import { version } from '../version.js';
import type { GenerateStep, ImportStep, RescoreStep, TrainStep } from './schema.js';
import type { StepContext } from './steps.js';

export class PlannedLineage {
  private constructor(
    private readonly scratch: string,
    private readonly context: StepContext,
    readonly signing: Signing,
  ) {}

  /** A key that is thrown away stands in for the run's, which must never sign what did not happen. */
  static async start(scratch: string, context: StepContext, isSigned: boolean): Promise<PlannedLineage> {
    await generateKeyFiles(join(scratch, 'planned'));
    const key = isSigned ? await loadSigningKey(join(scratch, 'planned.key')) : undefined;
    return new PlannedLineage(scratch, context, { key, hardware: context.signing.hardware });
  }

  private async sourcesOf(step: ImportStep | GenerateStep | RescoreStep, positions: number): Promise<Source[]> {
    const { game } = this.context;
    if (!('import' in step)) {
      const { depth, nodes, softNodes } = step;
      const engine = 'generate' in step ? step.generate : step.engine;
      const { identity } = await gameNamed(game).openEngine({ ...step, engine }, this.context);
      const labels = 'rescore' in step && ({ supplies: 'scores', staticEval: step.static } as const);
      return [{ evidence: 'measured', ...identity, ...labels, depth, nodes, softNodes, positions }];
    }
    const files = step.import.filter((path) => !isFolder(path));
    if (files.length === 0) return [];
    const teacher = step.net === undefined ? undefined : await readArtifact(step.net);
    const origin = originOfFormats(await Promise.all(files.map((file) => step.format ?? sniffReversiFormat(file))));
    return [{ ...declaredSource({ ...step, evaluation: step.eval }, game, teacher, origin), positions }];
  }

  async dataSet(
    name: string,
    step: ImportStep | GenerateStep | RescoreStep,
    positions: number,
    parent?: Artifact,
  ): Promise<Artifact> {
    const folder = join(this.scratch, 'data', name);
    const read = (paths: string[]): Promise<Artifact[]> => Promise.all(paths.map((path) => readArtifact(path)));
    await writeAtomic(join(folder, 'index.json'), JSON.stringify({ name }));
    const claims = {
      game: this.context.game,
      positions,
      sources: await this.sourcesOf(step, positions),
      parents: parent ? [parent] : await read('import' in step ? step.import.filter(isFolder) : []),
      teachers: await read(step.net === undefined ? [] : [step.net]),
    };
    await writeDataSetManifest(folder, claims, this.signing);
    return readArtifact(folder);
  }

  /** Gives the path to check. */
  async net({ arch: spec, from }: TrainStep, training: Artifact[], validation: Artifact[]): Promise<string> {
    const arch = await archName(spec);
    const path = join(this.scratch, 'planned.net');
    await writeAtomic(path, 'planned');
    const startingWeights = from === undefined ? undefined : await readArtifact(from);
    const facts = { generation: 'planned', architecture: arch, parameters: { arch }, toolkit: { version } };
    await writeNetManifest(path, { ...facts, positionsSeen: 0, training, validation, startingWeights }, this.signing);
    return path;
  }
}
