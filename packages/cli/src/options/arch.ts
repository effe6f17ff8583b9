import { option, type Option } from '@ign-train/base/internal';
import type { NetDescription } from '@ign-train/nnue';

/** A name, a description's file or, in a call or a recipe, the description itself. Its model family checks it. */
export function archOption<const More extends object>(
  description: string,
  more?: More,
): Option<string | NetDescription> & More {
  const traits = { placeholder: '<name>', path: 'or name', json: { type: ['string', 'object'] }, code: false } as const;
  return { ...option.of<string | NetDescription>('string')(description, traits), ...more! };
}
