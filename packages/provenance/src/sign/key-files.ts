// An author's key on disk, with the statement of the key that it succeeds.
import { generateKeyPairSync } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { IgnError } from '@ign-train/base';
import { toIgnError } from '@ign-train/base/internal';
import { keepFromGit } from './git-ignore.js';
import { identify, readPrivateKey, type PublicKey, type SigningKey } from './keys.js';
import { shortKey } from '../labels.js';
import { restrictToOwner } from './owner-only.js';
import { MANIFEST_SUFFIX, readManifestFile } from './read.js';
import { assemble, makeStatement, saveManifest, withTimestamp, type TimestampOptions } from './write.js';

export interface KeyFiles {
  id: string;
  privateKeyPath: string;
  publicKeyPath: string;
  /** Whether the system confirmed that only the owner can read the private key. */
  ownerOnly?: boolean;
  /** Where the earlier key's statement is. Keep it beside the private key. */
  successionPath?: string;
}

export interface KeyOptions extends TimestampOptions {
  /** An earlier key, which names the new one as its successor. */
  succeeds?: SigningKey;
  onWarning?: (message: string) => void;
}

export async function loadSigningKey(path: string, passphrase?: string): Promise<SigningKey> {
  const key = await readPrivateKey(path, passphrase);
  const successionPath = path + MANIFEST_SUFFIX;
  if (!existsSync(successionPath)) return key;
  const succession = await readManifestFile(successionPath);
  if (succession.head.kind === 'succession' && succession.sha256 === key.id) return { ...key, succession };
  throw new IgnError('BAD_KEY', `${successionPath}: it does not name the key ${path} as a successor`);
}

async function createNew(path: string, content: string | Buffer, mode: number): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content, { flag: 'wx', mode });
  } catch (error) {
    throw toIgnError(error, path);
  }
}

async function writeSuccession(
  path: string,
  next: PublicKey,
  key: SigningKey,
  options: TimestampOptions,
): Promise<void> {
  const head = makeStatement('succession', [{ name: shortKey(next.id), sha256: next.id }], {}, { key });
  const { stamped } = await withTimestamp(assemble(head, [], { key }), options);
  await saveManifest(path, stamped, { key });
}

/** Writes `name.key`, for its owner alone and not for git, and `name.pub`. It never overwrites either. */
export async function generateKeyFiles(name: string, passphrase?: string, options: KeyOptions = {}): Promise<KeyFiles> {
  const { succeeds, timestamp } = options;
  if (timestamp !== undefined && !succeeds)
    throw new IgnError('USAGE', 'a timestamp dates a succession, so name the earlier key with --succeeds');
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = identify(publicKey, name);
  const privateKeyPath = `${name}.key`;
  const publicKeyPath = `${name}.pub`;
  const successionPath = privateKeyPath + MANIFEST_SUFFIX;
  const encryption = passphrase ? { cipher: 'aes-256-cbc', passphrase } : {};
  // The file is empty for as long as others may read it.
  await createNew(privateKeyPath, '', 0o600);
  const created = [privateKeyPath];
  try {
    await keepFromGit(privateKeyPath);
    const ownerOnly = await restrictToOwner(privateKeyPath);
    await writeFile(privateKeyPath, privateKey.export({ type: 'pkcs8', format: 'pem', ...encryption }), { flag: 'r+' });
    await createNew(publicKeyPath, publicKey.export({ type: 'spki', format: 'pem' }), 0o644);
    created.push(publicKeyPath);
    if (succeeds) await writeSuccession(successionPath, key, succeeds, options);
    if (!ownerOnly) {
      const cure = passphrase
        ? 'only its passphrase protects it'
        : 'keep it where only you can go, or give it a passphrase';
      options.onWarning?.(
        `${privateKeyPath} is not protected, as the system did not confirm that only you can read it; ${cure}`,
      );
    }
    return { id: key.id, privateKeyPath, publicKeyPath, ownerOnly, ...(succeeds && { successionPath }) };
  } catch (error) {
    for (const path of created) await rm(path);
    throw toIgnError(error, privateKeyPath);
  }
}
