import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { IgnError } from '@ign-train/base';
import { readText, sha256 } from '@ign-train/base/internal';
import type { Hardware, Statement } from './statements.js';

const MAX_KEY_BYTES = 1 << 16;

export interface PublicKey {
  /** The SHA-256 of the key's DER form. */
  id: string;
  publicKey: KeyObject;
}

export interface SigningKey extends PublicKey {
  privateKey: KeyObject;
  /** What shows that this key follows earlier ones. It goes into every manifest that the key signs. */
  succession?: { statements: ReadonlyMap<string, Statement>; keys: ReadonlyMap<string, PublicKey> };
}

/** Who signs, and what they claim about the machine. Without a key, statements are left unsigned. */
export interface Signing {
  key?: SigningKey;
  hardware?: Hardware;
}

export function derOf(publicKey: KeyObject): Buffer {
  return publicKey.export({ type: 'spki', format: 'der' });
}

/** Parses a P-256 public key from PEM text or DER bytes. `origin` names it in errors. */
export function parsePublicKey(key: string | Buffer, origin: string): PublicKey {
  if (typeof key === 'string' && key.includes('PRIVATE KEY')) {
    throw new IgnError('BAD_KEY', `${origin}: this is a private key; give the .pub file`);
  }
  let publicKey: KeyObject;
  try {
    publicKey = createPublicKey(typeof key === 'string' ? tidyPem(key) : { key, type: 'spki', format: 'der' });
  } catch {
    throw new IgnError('BAD_KEY', `${origin}: not a public key in PEM form`);
  }
  return identify(publicKey, origin);
}

/** Pasting into a mail or a CI variable adds indents and blank lines, which OpenSSL refuses. */
function tidyPem(pem: string): string {
  return pem
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

export function identify(publicKey: KeyObject, origin: string): PublicKey {
  if (publicKey.asymmetricKeyDetails?.namedCurve !== 'prime256v1') {
    throw new IgnError('BAD_KEY', `${origin}: not an ECDSA P-256 key; make one with "ign-train keygen"`);
  }
  return { id: sha256(derOf(publicKey)), publicKey };
}

/** A key's text given where its path belongs must not be echoed in a "no such file" error. */
function readKeyFile(path: string): Promise<string> {
  if (path.includes('-----BEGIN')) throw new IgnError('BAD_KEY', 'give the path of the key file, not the key itself');
  return readText(path, MAX_KEY_BYTES);
}

export async function loadPublicKey(path: string): Promise<PublicKey> {
  return parsePublicKey(await readKeyFile(path), path);
}

export async function readPrivateKey(path: string, passphrase?: string): Promise<SigningKey> {
  const pem = tidyPem(await readKeyFile(path));
  const encrypted = pem.includes('ENCRYPTED PRIVATE KEY');
  if (encrypted && !passphrase) {
    throw new IgnError('BAD_PASSPHRASE', `${path}: this key has a passphrase; set IGN_TRAIN_PASSPHRASE`);
  }
  let privateKey: KeyObject;
  try {
    privateKey = createPrivateKey({ key: pem, passphrase: passphrase ?? '' });
  } catch {
    if (encrypted) throw new IgnError('BAD_PASSPHRASE', `${path}: wrong passphrase`);
    const cause = pem.includes('PUBLIC KEY')
      ? 'this is a public key; give the .key file'
      : 'not a private key in PEM form';
    throw new IgnError('BAD_KEY', `${path}: ${cause}`);
  }
  return { ...identify(createPublicKey(privateKey), path), privateKey };
}

/** For another program, which has no business with the signing key. */
export function environmentWithoutKeys(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^IGN_TRAIN_(KEY|.*PASSPHRASE)$/.test(name)),
  );
}
