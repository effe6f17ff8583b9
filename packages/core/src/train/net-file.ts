import { IgnError } from '@ign-train/base';
import { readLimited, sha256 } from '@ign-train/base/internal';
import { findManifest } from '@ign-train/provenance';
import { type NetPredicate, trainingStatement } from '@ign-train/provenance/internal';
import { isCheckpoint, peekAtPlan, readCheckpoint, type Checkpoint } from './checkpoint.js';
import { ownsSpec, specOf, type ArchSpec, type ExportedNet, type ModelFamily, type NetFile } from './family.js';

const MAX_NET_BYTES = 1 << 30;

export interface LoadedNet {
  family: ModelFamily;
  net: NetFile;
  sha256: string;
  bytes: number;
}

/** The file that a checkpoint exports, and its architecture. `given` describes a feature set that it only names. */
export async function exportCheckpoint(
  family: ModelFamily,
  { plan, progress, state, validation }: Checkpoint,
  given?: ArchSpec,
): Promise<ExportedNet & { arch: ArchSpec }> {
  const stored = await family
    .resolve?.(plan.arch, plan.description ?? null)
    .catch((error) => (given && !plan.description ? family.resolve!(given) : Promise.reject(error)));
  const parameters = { ...plan, ...stored };
  return {
    arch: specOf(parameters),
    ...(progress && family.exporter
      ? family.exporter.export(parameters, state, validation)
      : await family.createModel({ parameters, threads: 1, state }).export(validation)),
  };
}

/** Reads no more of a checkpoint than its export needs. */
export async function readForExport(families: readonly ModelFamily[], path: string): Promise<Checkpoint> {
  const { arch } = await peekAtPlan(path);
  return readCheckpoint(path, families.find((one) => one.owns(arch))?.exporter?.needs);
}

async function checkedSpec(family: ModelFamily, arch: ArchSpec, stored?: Record<string, unknown>): Promise<ArchSpec> {
  return family.resolve ? specOf(await family.resolve(arch, stored)) : arch;
}

async function recordedRun(path: string): Promise<NetPredicate | undefined> {
  const manifest = await findManifest(path);
  return manifest && trainingStatement(manifest)?.predicate;
}

/** Reads a net of any of these families. A file without a header gets its architecture from its manifest or `arch`. */
export async function loadNet(families: readonly ModelFamily[], path: string, arch?: ArchSpec): Promise<LoadedNet> {
  const bytes = await readLimited(path, MAX_NET_BYTES);
  async function read(specFor: (family: ModelFamily) => Promise<ArchSpec | undefined>): Promise<LoadedNet | undefined> {
    for (const family of families) {
      const net = await family.readNet(bytes, path, await specFor(family));
      if (net) return { family, net, sha256: sha256(bytes), bytes: bytes.length };
    }
  }
  const asGiven = (): Promise<LoadedNet | undefined> =>
    read(async (family) => (arch && ownsSpec(family, arch) ? checkedSpec(family, arch) : undefined));
  const asRecorded = ({ architecture: name, description }: Partial<NetPredicate> = {}): Promise<
    LoadedNet | undefined
  > =>
    read(async (family) =>
      !name || !family.owns(name) ? undefined : description ? checkedSpec(family, name, description) : name,
    );

  // A net that says what it is opens whatever the state of its manifest, so a fault of that is raised only when needed.
  const recorded = recordedRun(path);
  const run = await recorded.catch(() => undefined);
  // A manifest may name a feature set that only its author's program knows, which `arch` can then describe.
  const loaded =
    run?.description || run?.evidence === 'measured'
      ? await asRecorded(run).catch((error) => (arch && !run.description ? asGiven() : Promise.reject(error)))
      : ((await asGiven()) ?? (await asRecorded(await recorded)));
  if (loaded) return loaded;
  const found = bytes.length ? `${bytes.length} bytes that begin with ${bytes.toString('hex', 0, 8)}` : 'an empty file';
  throw new IgnError('BAD_NET', `${path}: not a net of a known format (${found}); one without a header needs --arch`);
}

/** The same, but a checkpoint stands for the net that it would export. */
export async function loadNetOrCheckpoint(
  families: readonly ModelFamily[],
  path: string,
  arch?: ArchSpec,
): Promise<Pick<LoadedNet, 'family' | 'net'>> {
  if (!(await isCheckpoint(path))) return loadNet(families, path, arch);
  const checkpoint = await readForExport(families, path);
  const family = families.find((one) => one.owns(checkpoint.plan.arch));
  if (!family) throw new IgnError('BAD_ARCHITECTURE', `${path}: unknown architecture "${checkpoint.plan.arch}"`);
  const exported = await exportCheckpoint(family, { ...checkpoint, validation: new Uint32Array() }, arch);
  return { family, net: (await family.readNet(exported.bytes, path, exported.arch))! };
}
