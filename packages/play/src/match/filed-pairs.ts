import { open } from 'node:fs/promises';
import { sha256 } from '@ign-train/base/internal';

/** Where a pair's text lies in the file of games. A match of version 1 has only the offsets. */
interface Place {
  offset: number;
  bytes?: number;
  sha256?: string;
}

/** How many of these pairs, from the first on, the file of games holds whole, and where those end. */
export async function filedPairs(path: string, pairs: Place[]): Promise<{ count: number; end: number }> {
  const file = await open(path, 'a+');
  try {
    const { size } = await file.stat();
    let end = 0;
    let usualEnding: string | undefined;
    for (const [count, pair] of pairs.entries()) {
      const { offset, bytes = (pairs[count + 1]?.offset ?? size) - offset } = pair;
      if (bytes < 0 || offset + bytes > size) return { count, end };
      const { buffer } = await file.read(Buffer.alloc(bytes), 0, bytes, offset);
      // Without a digest, all that shows is whether it ends as the first pair does.
      const ending = buffer.subarray(-2).toString();
      usualEnding ??= ending;
      if (pair.sha256 ? sha256(buffer) !== pair.sha256 : !ending || ending !== usualEnding) return { count, end };
      end = offset + bytes;
    }
    return { count: pairs.length, end };
  } finally {
    await file.close();
  }
}
