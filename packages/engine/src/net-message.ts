// A net crosses to the search thread with its description, so feature sets that a user has defined work there too.
import { type NetDescription } from '@ign-train/nnue';
import { NnueNet, type Tensors, architectureOf } from '@ign-train/nnue/internal';

export interface NetMessage {
  description: NetDescription;
  tensors: Tensors;
}

export const toMessage = ({ architecture: { description }, tensors }: NnueNet): NetMessage => ({
  description,
  tensors,
});

export const fromMessage = ({ description, tensors }: NetMessage): NnueNet =>
  new NnueNet(architectureOf(description), tensors);
