import { createRequire } from 'node:module';
import { IgnError } from '@ign-train/base';

const require = createRequire(import.meta.url);

export function isInstalled(name: string): boolean {
  try {
    return Boolean(require.resolve(name));
  } catch {
    return false;
  }
}

/** Loads a package that users install only for zero nets. `install` is the command that gets it. */
export function loadOptional<Package>(name: string, purpose: string, install: string): Package {
  try {
    return require(name);
  } catch (error) {
    const fault = isInstalled(name) ? `did not load (${(error as Error).message.split('\n')[0]})` : 'is not installed';
    const advice = `Run this where ign-train is installed: ${install}\nIn a clone of ign-train, run: npm run setup`;
    throw new IgnError('MISSING_PACKAGE', `${purpose} needs ${name}, which ${fault}.\n${advice}`, { cause: error });
  }
}
