// A net crosses to the search thread as tables, not by name, so feature sets that a user has defined work there too.
import { NnueNet, type Architecture, type FeatureSet, type Weights } from '@ign-train/nnue';

export interface NetMessage {
  architecture: Omit<Architecture, 'features'>;
  features: Omit<FeatureSet, 'row'>;
  weights: Weights;
}

export function toMessage({ architecture: { features, ...architecture }, weights }: NnueNet): NetMessage {
  return { architecture, features: Object.assign({ ...features }, { row: undefined }), weights };
}

/** The net lacks `features.row`, as a function cannot cross. The evaluators read the tables instead. */
export function fromMessage({ architecture, features, weights }: NetMessage): NnueNet {
  return new NnueNet({ ...architecture, features: features as FeatureSet }, weights, new Uint8Array());
}
