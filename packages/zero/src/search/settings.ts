/** Whole numbers, as they are also the engine's options. The last five apply only to self-play. */
export interface TreeSettings {
  Exploration: number;
  Leaves: number;
  Noise: number;
  Temperature: number;
  TemperaturePlies: number;
  Resign: number;
  Games: number;
}

export const TREE_DEFAULTS: Readonly<TreeSettings> = {
  Exploration: 120,
  Leaves: 8,
  Noise: 25,
  Temperature: 100,
  TemperaturePlies: 30,
  Resign: 90,
  Games: 32,
};
