// The checkpoint of a run's folder, which is never without the manifest that says who trained its weights.
import { existsSync } from 'node:fs';
import { constants, copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError, renameFile, writeOutput } from '@ign-train/base/internal';
import { readArtifact, writeNetManifest, type Artifact, type NetClaims, type Signing } from '@ign-train/provenance';
import { hasManifest, manifestPath, trainingStatement } from '@ign-train/provenance/internal';
import { readCheckpoint, writeCheckpoint, type Checkpoint } from './checkpoint.js';
import type { StateView } from './family.js';

export interface EarlierStretch {
  checkpoint: Checkpoint;
  /** Only a digest where no statement of a training run vouches for these bytes. */
  artifact: Artifact;
}

export class SavedRun {
  readonly path: string;
  /** A new checkpoint and its manifest are made whole under this name first. */
  private readonly next: string;

  constructor(private readonly folder: string) {
    this.path = join(folder, 'checkpoint.ckpt');
    this.next = join(folder, '.ign-next-checkpoint');
  }

  async read(): Promise<EarlierStretch | undefined> {
    await this.finishSaving();
    if (!existsSync(this.path)) return undefined;
    const checkpoint = await readCheckpoint(this.path);
    const artifact = await readArtifact(this.path).catch((error) => {
      if (toIgnError(error).code !== 'WRONG_SUBJECT') throw error;
      const advice = 'put the right one back, or start a new run from these weights with --from';
      throw new IgnError('WRONG_SUBJECT', `${this.path} is not the checkpoint that its manifest describes; ${advice}`);
    });
    const { name, sha256 } = artifact;
    const trained = hasManifest(artifact) ? trainingStatement(artifact) : undefined;
    const isOurs = trained?.sha256 === sha256 && trained.predicate.evidence === 'measured';
    const isThisPoint = trained?.predicate.positionsSeen === checkpoint.progress?.positions;
    if (!hasManifest(artifact) || !isOurs || !isThisPoint) return { checkpoint, artifact: { name, sha256 } };
    // Whoever only copied the checkpoint did not train it.
    return { checkpoint, artifact: { ...artifact, head: trained, signer: trained.predicate.signer } };
  }

  /** Gives the checkpoint's digest. */
  async save(checkpoint: Checkpoint<StateView>, claims: NetClaims, signing?: Signing): Promise<string> {
    try {
      await writeCheckpoint(this.next, checkpoint);
      return (await writeNetManifest(this.next, claims, signing)).sha256;
    } finally {
      await this.finishSaving();
    }
  }

  /** Copies the checkpoint to a name that the next one does not replace. */
  async keep(positions: number): Promise<void> {
    const kept = join(this.folder, `checkpoint-${positions}.ckpt`);
    for (const place of [(path: string): string => path, manifestPath].filter((place) =>
      existsSync(place(this.path)),
    )) {
      const copy = (to: string): Promise<void> => copyFile(place(this.path), to, constants.COPYFILE_FICLONE);
      await writeOutput(place(kept), copy, { force: true });
    }
  }

  /** The new manifest is written last and moved last, so a kill at any point leaves a state that this can complete. */
  private async finishSaving(): Promise<void> {
    if (!existsSync(manifestPath(this.next))) return rm(this.next, { force: true });
    if (existsSync(this.next)) await renameFile(this.next, this.path);
    await renameFile(manifestPath(this.next), manifestPath(this.path));
  }
}
