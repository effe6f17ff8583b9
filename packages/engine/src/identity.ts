// A version here is the engine's own, and rises only when it would play or score otherwise. So stored games replay in
// every release that has the same engine.

/** What the engine answers to `uci`, and the name under which manifests record it. */
export const ENGINE_NAME = 'ign-train 0.1.0';

/** Its name with a zero net. That search knows only the rules, so a policy can tell its games from all others. */
export const TREE_ENGINE_NAME = 'ign-zero 0.1.0';
