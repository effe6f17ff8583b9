// What may follow the version in an engine's name. A name is read whole, so that it cannot disclose something unjudged.
import { IgnError } from '@ign-train/base';

const INSTRUCTIONS = String.raw`(s?sse|avx|avxvnni|vnni|bmi|fma|zen|armv?|aarch|amd|x)\d*(icl|vnni|bw|f)?`;
const TARGETS =
  'popcnt|popcount|nopopcnt|pext|neon|dotprod|simd|modern|native|generic|custom|universal|apple|silicon|bits?|\\d+bits?';
const SYSTEMS = 'linux|windows|win\\d*|macos|mac|android|gcc|clang|msvc|pgo|numa|debug|release|build';
const STAGES = String.raw`(dev|alpha|beta|pre|rc)\d*|dirty|nogit|nnue|hce`;
/** Versions, dates and commits. */
const NUMBERS = String.raw`v?\d+[a-z]?|g?[\da-f]{7,40}`;
const BUILD_WORD = new RegExp(`^(${[INSTRUCTIONS, TARGETS, SYSTEMS, STAGES, NUMBERS].join('|')})$`);

/** The words from the version on that say nothing about the version or the build. */
export function unreadWords(fromVersion: string): string[] {
  const words = fromVersion.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !BUILD_WORD.test(word));
}

/** Whether unread words tell of other work or another engine. A code name, such as `Falcon`, does not. */
export function isDisclosure(fromVersion: string): boolean {
  const unread = unreadWords(fromVersion);
  const tellsOfWork = (word: string): boolean =>
    /^(with|from|using|via|plus|net|data)$|label|scored|distil|train/.test(word);
  const hasVersion = (word: string): boolean => new RegExp(`${word} v?(?!(32|64)\\b)\\d`, 'i').test(fromVersion);
  return unread.some((word) => tellsOfWork(word) || hasVersion(word));
}

export const NAME_ADVICE =
  'give --source the engine and its version alone, its net with --net, and the rest with --origin';

/** Refuses a declared name that the check could not read whole. */
export function requireWholeName(name: string): void {
  const unread = unreadWords(/[ _-]v?(\d|dev\b).*/i.exec(name)?.[0] ?? '');
  if (unread.length === 0) return;
  throw new IgnError(
    'BAD_ARGUMENT',
    `"${name}" says more than an engine, a version and a build ("${unread.join(' ')}"); ${NAME_ADVICE}`,
  );
}
