import { withFile } from '@ign-train/base/internal';
import { resemblesOnnx } from './model.js';

export * from './model.js';

export function isOnnxFile(path: string): Promise<boolean> {
  return withFile(path, async (file) => resemblesOnnx((await file.read(Buffer.alloc(3), 0, 3, 0)).buffer, path));
}
