import type { ParameterSchema } from '@ign-train/core/internal';
import { pickSettings } from '@ign-train/play/internal';
import { TREE_DEFAULTS, type TreeSettings } from './settings.js';

function whole(description: string, minimum: number, maximum: number): ParameterSchema {
  return { description, type: 'integer', minimum, maximum };
}

export const treeSchemas: Record<keyof TreeSettings, ParameterSchema> = {
  Exploration: whole("PUCT's constant, in hundredths", 1, 10_000),
  Leaves: whole('positions of one search that go through the net together', 1, 256),
  Noise: whole("the percentage of the root's priors that is noise", 0, 100),
  Temperature: whole('in hundredths; 0 always plays the best move', 0, 1000),
  TemperaturePlies: whole('the plies of a game for which the temperature holds', 0, 1000),
  Resign: whole('give up below minus this value, in hundredths; 0 is never', 0, 100),
  Games: whole('games that each thread plays at once, to fill its batches', 1, 1024),
};

export const treeSettings = (given: Partial<TreeSettings>): TreeSettings =>
  pickSettings(treeSchemas, given, TREE_DEFAULTS);
