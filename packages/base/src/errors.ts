import type { ErrorCode } from './error-codes.js';

/** `input` is the user's to correct (exit code 2); `failure` is anything else (exit code 3). */
export type ErrorKind = 'input' | 'failure';

interface ErrorDetails {
  kind?: ErrorKind;
  cause?: unknown;
}

/** Every error that the toolkit raises on purpose. The message is for people; scripts rely on `code`. */
export class IgnError extends Error {
  override readonly name = 'IgnError';
  readonly code: ErrorCode;
  readonly kind: ErrorKind;

  constructor(code: ErrorCode, message: string, options: ErrorDetails = {}) {
    super(message, 'cause' in options ? { cause: options.cause } : undefined);
    this.code = code;
    this.kind = options.kind ?? 'input';
  }
}

const systemCauses: Record<string, [code: ErrorCode, cause: string, kind: ErrorKind]> = {
  ENOENT: ['FILE_NOT_FOUND', 'no such file or folder', 'input'],
  ENOTDIR: ['BAD_PATH', 'a part of the path is not a folder', 'input'],
  EISDIR: ['BAD_PATH', 'this is a folder, not a file', 'input'],
  EEXIST: ['ALREADY_EXISTS', 'already exists', 'input'],
  EACCES: ['NO_PERMISSION', 'permission denied', 'input'],
  EPERM: ['NO_PERMISSION', 'permission denied', 'input'],
  EROFS: ['NO_PERMISSION', 'the file system is read-only', 'input'],
  ENOSPC: ['DISK_FULL', 'the disk is full; free some space and run the command again', 'failure'],
  EFBIG: [
    'DISK_FULL',
    'the file is larger than this disk or its limits allow; make room and run the command again',
    'failure',
  ],
  EDQUOT: ['DISK_FULL', 'the disk quota is used up; free some space and run the command again', 'failure'],
};

/** Turns anything thrown into an IgnError. A file system error names `path`, or else its own. */
export function toIgnError(error: unknown, path?: string): IgnError {
  if (error instanceof IgnError) return error;
  const { code = '', name, message = String(error), path: ownPath } = Object(error) as Partial<NodeJS.ErrnoException>;
  if (name === 'AbortError') return new IgnError('ABORTED', 'interrupted', { kind: 'failure', cause: error });
  const [ignCode, cause, kind] = systemCauses[code] ?? ['UNEXPECTED', message, 'failure'];
  const place = path ?? ownPath;
  return new IgnError(ignCode, place ? `${place}: ${cause}` : cause, { kind, cause: error });
}
