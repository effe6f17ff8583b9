import { createHmac } from 'node:crypto';
import { sha256 } from '@ign-train/base/internal';
import type { Signing } from '@ign-train/provenance';

export type Seal = (entry: string) => string;

/**
 * Work that is kept on disk and signed later is sealed with its run, the key and the hardware. So an entry that was
 * edited, or that another signer left, is known. Without a key anybody can make the seal.
 */
export function sealer(run: object, { key, hardware }: Signing = {}): Seal {
  const secret = sha256(JSON.stringify(['journal', run, hardware, key?.privateKey.export({ format: 'jwk' }).d]));
  return (entry) => createHmac('sha256', secret).update(entry).digest('base64');
}
