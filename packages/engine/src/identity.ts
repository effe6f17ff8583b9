import manifest from '../package.json' with { type: 'json' };

/** What the engine answers to `uci`, and the name under which manifests record it. */
export const ENGINE_NAME = `ign-train ${manifest.version}`;

/** Its name with a zero net. That search knows only the rules, so a policy can tell its games from all others. */
export const TREE_ENGINE_NAME = `ign-zero ${manifest.version}`;
