import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where the scripts keep the programs that they install. */
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ign-train');
