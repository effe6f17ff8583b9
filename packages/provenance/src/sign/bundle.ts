// A Sigstore bundle around a DSSE envelope, signed with a plain key. No certificate and no transparency log.
import { sign, verify } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { PublicKey, SigningKey } from './keys.js';
import { badManifest, parseUnambiguousJson } from './strict-json.js';

const MEDIA_TYPE = 'application/vnd.dev.sigstore.bundle.v0.3+json';
const PAYLOAD_TYPE = 'application/vnd.in-toto+json';

export interface Envelope {
  payload: Buffer;
  /** The id of the key and its signature in base64. An unsigned manifest has neither. */
  signer?: string;
  signature?: string;
  /** An RFC 3161 response for the signature, in base64. */
  timestamp?: string;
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

function toBundle({ payload, signer, signature, timestamp }: Envelope): object {
  const stamp = timestamp && { timestampVerificationData: { rfc3161Timestamps: [{ signedTimestamp: timestamp }] } };
  return {
    mediaType: MEDIA_TYPE,
    verificationMaterial: signer ? { publicKey: { hint: signer }, ...stamp } : {},
    dsseEnvelope: {
      payload: payload.toString('base64'),
      payloadType: PAYLOAD_TYPE,
      signatures: signature ? [{ sig: signature }] : [],
    },
  };
}

export const encodeBundle = (envelope: Envelope): string => JSON.stringify(toBundle(envelope));

interface UncheckedBundle {
  mediaType?: unknown;
  verificationMaterial?: {
    publicKey?: { hint?: unknown };
    timestampVerificationData?: { rfc3161Timestamps?: { signedTimestamp?: unknown }[] };
  };
  dsseEnvelope?: { payload?: unknown; payloadType?: unknown; signatures?: { sig?: unknown }[] };
}

export function decodeBundle(bytes: Buffer): Envelope {
  const bundle: UncheckedBundle = Object(parseUnambiguousJson(bytes, 'the bundle'));
  const { mediaType, verificationMaterial: material, dsseEnvelope: dsse } = bundle;
  if (mediaType !== MEDIA_TYPE) throw badManifest(`not a Sigstore bundle: its media type is not ${MEDIA_TYPE}`);
  if (typeof dsse?.payload !== 'string') throw badManifest('the bundle has no DSSE payload');
  if (dsse.payloadType !== PAYLOAD_TYPE) throw badManifest(`the payload type is not ${PAYLOAD_TYPE}`);
  if (/"(rawBytes|content|certificate|x509CertificateChain)":/.test(JSON.stringify(material ?? {}))) {
    throw badManifest('the bundle supplies its own key or certificate; only keys that you trust count');
  }
  const envelope: Envelope = { payload: Buffer.from(dsse.payload, 'base64') };
  const signer = material?.publicKey?.hint;
  const signature = dsse.signatures?.[0]?.sig;
  if (typeof signer === 'string' && typeof signature === 'string') Object.assign(envelope, { signer, signature });
  const timestamp = material?.timestampVerificationData?.rfc3161Timestamps?.[0]?.signedTimestamp;
  if (typeof timestamp === 'string') envelope.timestamp = timestamp;
  // The signature covers the payload alone. Building the rest again and comparing covers every other field.
  if (!isDeepStrictEqual(toBundle(envelope), bundle)) {
    throw badManifest('the bundle was changed after it was written: a field is added, missing or misspelt');
  }
  return envelope;
}
