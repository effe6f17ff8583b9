import { IgnError } from '@ign-train/base';
import type { Score, SearchLimit, SearchResult } from '@ign-train/play/internal';

export type UciValue = string | number | boolean;

/** An option as the engine lists it. */
export interface UciOption {
  name: string;
  type: string;
  default?: string;
  min?: number;
  max?: number;
  /** Of a combo. */
  choices?: string[];
}

export function parseOption(line: string): UciOption | undefined {
  const [, name, type, rest] = /^option\s+name\s+(.+?)\s+type\s+(\w+)(.*)$/.exec(line) ?? [];
  if (!name) return undefined;
  if (type === 'string') return { name, type, default: /^\s+default\s+(.*)/.exec(rest)?.[1] };
  if (type === 'combo')
    return {
      name,
      type,
      choices: rest
        .split(/\s+var\s+/)
        .slice(1)
        .map((choice) => choice.trim()),
    };
  const [min, max] = [/\smin\s+(-?\d+)/, /\smax\s+(-?\d+)/].map((field) => field.exec(rest)?.[1]);
  return type === 'spin' && min && max ? { name, type, min: Number(min), max: Number(max) } : { name, type };
}

/** The text to send for a value. Engines ignore a bad one in silence, so it is refused here. */
export function optionText(
  { name, type, min = -Infinity, max = Infinity, choices = [] }: UciOption,
  value: UciValue,
): string {
  const text = String(value).trim();
  const refuse = (need: string): never => {
    throw new IgnError('BAD_ENGINE_OPTION', `engine option ${name}: ${JSON.stringify(text)} is not ${need}`);
  };
  if (/\p{Cc}/u.test(text)) refuse('one line of text');
  if (type === 'check') return /^(true|false)$/i.test(text) ? text.toLowerCase() : refuse('true or false');
  if (choices.length > 0)
    return (
      choices.find((choice) => choice.toLowerCase() === text.toLowerCase()) ?? refuse(`one of ${choices.join(', ')}`)
    );
  if (type === 'spin' && !(/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max)) {
    refuse(`a whole number from ${min} to ${max}`);
  }
  return text;
}

export function goCommand({ depth, nodes, moveTimeMs, clock, movesToGo }: SearchLimit): string {
  let command = 'go';
  if (clock) {
    command += ` wtime ${Math.ceil(clock.whiteMs)} btime ${Math.ceil(clock.blackMs)}`;
    command += ` winc ${Math.ceil(clock.whiteIncrementMs)} binc ${Math.ceil(clock.blackIncrementMs)}`;
    if (movesToGo) command += ` movestogo ${movesToGo}`;
  }
  if (depth !== undefined) command += ` depth ${depth}`;
  if (nodes !== undefined) command += ` nodes ${nodes}`;
  if (moveTimeMs !== undefined) command += ` movetime ${moveTimeMs}`;
  return command;
}

/** Whether a line scores the first line of play. What follows `string` is free text. */
export function isScoreLine(line: string): boolean {
  return (
    /^info\s+(?:(?!string\s)\S+\s+)*?score\s+(?:cp|mate)\s+[-+]?\d/.test(line) &&
    !/\smultipv\s+(?:[2-9]|\d\d)/.test(line)
  );
}

function parseScoreLine(line: string): SearchResult & { score: Score } {
  const [, unit, value] = /\sscore\s+(cp|mate)\s+([-+]?\d+)/.exec(line)!;
  const score: Score = { unit: unit as Score['unit'], value: Number(value) || 0 };
  const bound = /\s(lower|upper)bound\b/.exec(line)?.[1];
  if (bound) score.bound = bound as Score['bound'];
  const [depth, nodes] = [/\sdepth\s+(\d+)/.exec(line), /\snodes\s+(\d+)/.exec(line)].map((m) =>
    m ? +m[1] : undefined,
  );
  return { move: /\spv\s+(\S+)/.exec(line)?.[1], score, depth, nodes };
}

/**
 * The result of a search, from its move and its last score lines. A limit of nodes or time often cuts an iteration
 * short at a bound. The exact score before it then stands, if it was for the same move and is deep enough.
 */
export function searchResult(
  move: string,
  lines: { last?: string; lastExact?: string },
  limit: SearchLimit,
): SearchResult {
  if (lines.last === undefined) return { move };
  const last = parseScoreLine(lines.last);
  if (last.score.bound && lines.lastExact !== undefined) {
    const exact = parseScoreLine(lines.lastExact);
    if (exact.move === move && (exact.depth ?? 0) >= (limit.depth ?? 0)) return { ...exact, nodes: last.nodes };
  }
  return { ...last, move };
}

/** An exact score of the first line, with the fields that engines usually put around it, and then the move. */
const USUAL_END =
  /info depth (\d+)(?: seldepth \d+)?(?: multipv 1)? score cp (-?\d+)(?: wdl \d+ \d+ \d+)?(?: time \d+)? nodes (\d+)(?: (?:nps|time|tbhits|hashfull) \d+)* pv [a-h1-8qrn ]+\r?\nbestmove (\S+)[^\n]*\n$/y;

/** The result of a search that ends in the usual way, from its last two lines. Other replies are read line by line. */
export function skimResult(text: string): SearchResult | undefined {
  const lastLineEnd = text.lastIndexOf('\n', text.length - 2);
  USUAL_END.lastIndex = text.lastIndexOf('\n', lastLineEnd - 1) + 1;
  const found = USUAL_END.exec(text);
  return found
    ? { move: found[4], score: { unit: 'cp', value: +found[2] || 0 }, depth: +found[1], nodes: +found[3] }
    : undefined;
}

const FAILURE = /\b(error|unable to|failed to|could not|couldn't|cannot|can't)\b/i;
const WHAT_MATTERS = /\b(net(work)?s?|nnue|weights|eval\w*|options?|book|files?|load\w*|open|read|find)\b/i;
/** An engine that cannot have these goes on without them, and plays the same. */
const COMFORTS = /\b((large|huge) ?(pages?|tlb)|madvise|numa|affinity|priority|privileges?|shared memory|log)\b/i;

/** Whether a line at start-up says that a net or one of these options did not take. Other notes are harmless. */
export function isComplaint(line: string, names: string[]): boolean {
  const words = line.replace(/\S*[/\\]\S*/g, ''); // A path may hold any word.
  if (/\b(unknown|no such) option\b/i.test(words)) return true;
  if (!FAILURE.test(words) || COMFORTS.test(words)) return false;
  const saysError = /^(info string )?\W*(fatal |critical )?error\b/i.test(words);
  return (
    saysError || WHAT_MATTERS.test(words) || names.some((name) => words.toLowerCase().includes(name.toLowerCase()))
  );
}
