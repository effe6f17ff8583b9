import manifest from '../package.json' with { type: 'json' };

/** What the engine answers to `uci`, and the name under which manifests record it. */
export const ENGINE_NAME = `ign-train ${manifest.version}`;
