// A Sigstore bundle around a DSSE envelope, signed with a plain key. No certificate and no transparency log.
import { sign, verify } from 'node:crypto';
import type { PublicKey, SigningKey } from './keys.js';
import { badManifest, parseStrictJson } from './strict-json.js';

const MEDIA_TYPE = 'application/vnd.dev.sigstore.bundle.v0.3+json';
const PAYLOAD_TYPE = 'application/vnd.in-toto+json';

export interface Envelope {
  payload: Buffer;
  /** The id of the key and its signature in base64. An unsigned manifest has neither. */
  signer?: string;
  signature?: string;
}

/** DSSE's pre-authentication encoding: what a signature really covers. */
function signedBytes(payload: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `), payload]);
}

export function signPayload(payload: Buffer, key: SigningKey): string {
  return sign('sha256', signedBytes(payload), key.privateKey).toString('base64');
}

export function verifyPayload(payload: Buffer, signature: string, key: PublicKey): boolean {
  const bytes = Buffer.from(signature, 'base64');
  return bytes.toString('base64') === signature && verify('sha256', signedBytes(payload), key.publicKey, bytes);
}

/** One line with no line end, so that no checkout or editor setting has anything to convert. */
export function encodeBundle({ payload, signer, signature }: Envelope): string {
  return JSON.stringify({
    mediaType: MEDIA_TYPE,
    verificationMaterial: signer ? { publicKey: { hint: signer } } : {},
    dsseEnvelope: {
      payload: payload.toString('base64'),
      payloadType: PAYLOAD_TYPE,
      signatures: signature ? [{ sig: signature }] : [],
    },
  });
}

interface UncheckedBundle {
  mediaType?: unknown;
  verificationMaterial?: { publicKey?: { hint?: unknown } };
  dsseEnvelope?: { payload?: unknown; payloadType?: unknown; signatures?: { sig?: unknown }[] };
}

export function decodeBundle(bytes: Buffer): Envelope {
  const bundle: UncheckedBundle = Object(parseStrictJson(bytes, 'the bundle'));
  const { mediaType, verificationMaterial: material, dsseEnvelope: dsse } = bundle;
  if (mediaType !== MEDIA_TYPE) throw badManifest(`not a Sigstore bundle: its media type is not ${MEDIA_TYPE}`);
  if (typeof dsse?.payload !== 'string') throw badManifest('the bundle has no DSSE payload');
  if (dsse.payloadType !== PAYLOAD_TYPE) throw badManifest(`the payload type is not ${PAYLOAD_TYPE}`);
  if (/"(rawBytes|content|certificate|x509CertificateChain)":/.test(JSON.stringify(material ?? {}))) {
    throw badManifest('the bundle supplies its own key or certificate; only keys that you trust count');
  }
  const envelope: Envelope = { payload: Buffer.from(dsse.payload, 'base64') };
  const [signer, signature] = [material?.publicKey?.hint, dsse.signatures?.[0]?.sig];
  if (typeof signer === 'string' && typeof signature === 'string') Object.assign(envelope, { signer, signature });
  // The signature covers the payload alone. Writing the rest again and comparing covers every other byte.
  if (!Buffer.from(encodeBundle(envelope)).equals(bytes)) {
    throw badManifest('the bundle was changed after it was written: a field is added, missing or misspelt');
  }
  return envelope;
}
