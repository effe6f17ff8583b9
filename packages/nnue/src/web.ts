// What runs in a browser: nothing here may import a module of Node. So `Buffer` comes from the package of that name.
import { IgnError } from '@ign-train/base';
import { loadValidator } from '@ign-train/base/portable';
import { descriptionSchema } from './description/schema.js';
import type { NetDescription } from './description/types.js';
import { TypeScriptEvaluator, type NetEvaluator } from './evaluator.js';
import { prepareToRead } from './files/zstd.js';
import { checkedArchitecture } from './named.js';
import { NnueNet } from './net.js';

export { Searcher } from '@ign-train/chess/web';
export type { NetDescription, NetEvaluator, NnueNet };

/** Reads a net file's bytes. `arch`, a preset's name or a description, is needed only if the file does not say. */
export async function readNnueNet(
  bytes: Uint8Array,
  arch?: string | NetDescription,
  name = 'the net',
): Promise<NnueNet> {
  if (typeof arch === 'object') checkedArchitecture(arch, await loadValidator(descriptionSchema));
  await prepareToRead(bytes);
  const net = NnueNet.read(bytes, name, arch);
  if (net) return net;
  throw new IgnError('BAD_NET', `${name}: not a net of a known format; one without a header needs its description`);
}

/** For a `Searcher`. It gives the values of the one in Node, without the vector kernels. */
export const createNetEvaluator = (net: NnueNet): NetEvaluator => new TypeScriptEvaluator(net);
