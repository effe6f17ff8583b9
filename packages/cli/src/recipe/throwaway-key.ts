// A run's folder is what an author hands over, so its throwaway key lies beside it. Only the public half is inside.
import { existsSync } from 'node:fs';
import { copyFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { IgnError } from '@ign-train/base';
import { writeAtomic } from '@ign-train/base/internal';
import { generateKeyFiles, loadPublicKey, loadSigningKey, type SigningKey } from '@ign-train/provenance';
import { keepFromGit } from '@ign-train/provenance/internal';

const nameBeside = (out: string): string => `${resolve(out)}.throwaway`;
/** Where folders of earlier releases have it. */
const keyInside = (out: string): string => join(out, 'throwaway.key');

export async function findThrowawayKey(out: string): Promise<SigningKey | undefined> {
  const path = [keyInside(out), `${nameBeside(out)}.key`].find(existsSync);
  return path === undefined ? undefined : loadSigningKey(path);
}

/** Makes the key unless it is there, and moves one out of the folder. */
export async function throwawayKey(out: string): Promise<SigningKey> {
  const path = `${nameBeside(out)}.key`;
  const published = join(out, 'throwaway.pub');
  if (existsSync(keyInside(out)) && !existsSync(path)) {
    await keepFromGit(path);
    await copyFile(keyInside(out), path);
    await rm(keyInside(out));
  }
  let key = await findThrowawayKey(out);
  if (existsSync(published)) {
    if (key?.id === (await loadPublicKey(published)).id) return key;
    const advice = `put the key that lay beside the folder at ${path}, or name another folder with --out`;
    throw new IgnError('NO_KEY', `${out}: its work was signed with a throwaway key that is not here; ${advice}`);
  }
  if (!key) await rm((await generateKeyFiles(nameBeside(out))).publicKeyPath);
  key ??= await loadSigningKey(path);
  await writeAtomic(published, key.publicKey.export({ type: 'spki', format: 'pem' }));
  return key;
}
