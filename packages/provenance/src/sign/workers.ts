// What a machine signs when it plays for somebody's data set: one statement of what it runs, and each range of games.
import { encodeBundle, signPayload, verifyPayload } from './bundle.js';
import type { Signing, SigningKey } from './keys.js';
import { shortKey } from '../labels.js';
import { decodeManifest, toEnvelope, type Manifest } from './manifest.js';
import { IN_TOTO_STATEMENT, predicateType, type Source, type Statement, type WorkerPredicate } from './statements.js';
import { badManifest } from './strict-json.js';
import { makeStatement } from './write.js';

export interface WorkerManifest extends Manifest {
  head: Statement<'worker'>;
  signer: string;
}

export interface PlayedGames {
  /** The numbers of the first game and of the one after the last. */
  first: number;
  end: number;
  /** Of their records. */
  sha256: string;
}

/** `run` is the digest of all that decides the games. Returns the text of a manifest with this one statement. */
export function signWorkerStatement(
  run: string,
  { engine, teacher }: Pick<Source, 'engine' | 'teacher'>,
  signing: Signing & { key: SigningKey },
): string {
  const { key } = signing;
  const net = teacher?.sha256 === undefined ? undefined : { name: teacher.name, sha256: teacher.sha256 };
  const subject = { name: shortKey(key.id), sha256: run };
  const statement = makeStatement('worker', [subject], { engine: engine ?? {}, net }, signing);
  return encodeBundle(toEnvelope([statement], [key], key));
}

/** Verifies the text of a worker's statement. Whether to trust its signer is for the caller to say. */
export async function readWorkerStatement(text: string): Promise<WorkerManifest> {
  const manifest = await decodeManifest(Buffer.from(text));
  const { head, signer, statements, keys } = manifest;
  const isAlone = statements.size === 1 && keys.size === 1;
  if (head.kind === 'worker' && signer !== undefined && isAlone) return { ...manifest, head, signer };
  throw badManifest("not a worker's signed statement");
}

export function ranAsStated({ engine, net }: WorkerPredicate, source: Pick<Source, 'engine' | 'teacher'>): boolean {
  const isSameEngine = engine.name === source.engine?.name && engine.sha256 === source.engine?.sha256;
  return isSameEngine && net?.sha256 === source.teacher?.sha256;
}

/** It names the worker's statement, and through that the run, so the games cannot be passed off as another run's. */
function gamesPayload(worker: WorkerManifest, { first, end, sha256 }: PlayedGames): Buffer {
  const subject = [{ name: 'games', digest: { sha256 } }];
  const predicate = { worker: worker.head.id, first, end };
  return Buffer.from(
    JSON.stringify({ _type: IN_TOTO_STATEMENT, subject, predicateType: predicateType('games'), predicate }),
  );
}

export function signGames(worker: WorkerManifest, games: PlayedGames, key: SigningKey): string {
  return signPayload(gamesPayload(worker, games), key);
}

export function verifyGames(worker: WorkerManifest, games: PlayedGames, signature: string): boolean {
  return verifyPayload(gamesPayload(worker, games), signature, worker.keys.get(worker.signer)!);
}
