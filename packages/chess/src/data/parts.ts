// Decodes a file a part at a time. The parts of a large text file are shared among threads.
import { Findings, Input, readChunks } from '@ign-train/core/internal';
import type { Found, HelperThreads, Origin, TextChunk } from '@ign-train/core/internal';
import { Reading, type Asked, type ScoredGame, type Span } from '../formats/format.js';
import { formatNamed, type Format } from '../formats/formats.js';
import type { ChessBlock } from './columns.js';

/** A thread takes as long to start and warm up as this many chunks take to read. */
const CHUNKS_BEFORE_THREADS = 8;

export interface Part {
  block: ChessBlock;
  /** In a format that marks them. They are numbered from 0 in each part. */
  games: number;
  sides: Reading['sides'];
  scoredGames: ScoredGame[];
  span?: Span;
}

function takePart(reading: Reading, span?: Span): Part {
  const { out, games, sides, scoredGames } = reading;
  reading.games = 0;
  return { block: out.take(), games, sides: { ...sides }, scoredGames: scoredGames.splice(0), span };
}

interface TextFile {
  format: string;
  path: string;
  origin: Origin;
  skipBad?: boolean;
  asked: Asked;
  start: TextChunk;
}

export interface ParsedChunk extends Part {
  found: Found;
}

function chunkParser(
  { format, path, skipBad, asked, start }: TextFile,
  input: Input,
): (chunk: TextChunk) => ParsedChunk {
  const reading = new Reading(input, new Findings(path, skipBad), asked);
  const parse = formatNamed(format).text!.parser(reading, start);
  const atStart = reading.findings.take();
  return (chunk) => {
    if (chunk === start) reading.findings.add(atStart);
    parse(chunk);
    return { ...takePart(reading), found: reading.findings.take() };
  };
}

/** What a helper thread does. */
export class DataService {
  private parser!: (chunk: TextChunk) => ParsedChunk;

  open(file: TextFile): void {
    this.parser = chunkParser(file, new Input(file.origin, (async function* () {})()));
  }

  parse(chunk: TextChunk): ParsedChunk {
    return this.parser(chunk);
  }

  encode(format: string, block: ChessBlock, rows: Uint32Array): Uint8Array {
    return formatNamed(format).encode!(block, rows);
  }
}

export type DataThreads = HelperThreads<DataService>;

async function* textParts(
  { input, findings, asked }: Reading,
  format: Format,
  threads: DataThreads,
): AsyncGenerator<Part> {
  const { path, skipBad } = findings;
  const opened = new Set<unknown>();
  let file: TextFile | undefined;
  let parseHere: ReturnType<typeof chunkParser> | undefined;
  let chunks = 0;
  let startsRecord = true;

  async function parse(chunk: TextChunk): Promise<ParsedChunk> {
    file ??= { format: format.name, path, origin: input.origin, skipBad, asked, start: chunk };
    const standsAlone = startsRecord && chunk.endsRecord && !chunk.isLast;
    startsRecord = chunk.endsRecord;
    if (chunks++ < CHUNKS_BEFORE_THREADS || !standsAlone || threads.count === 1)
      return (parseHere ??= chunkParser(file, input))(chunk);
    const thread = threads.next();
    const opening = opened.has(thread) ? undefined : thread.call('open', file);
    opened.add(thread);
    return (await Promise.all([opening, thread.call('parse', chunk)]))[1];
  }

  for await (const part of threads.inOrder(readChunks(input, findings, format.text!.lastRecord), parse)) {
    findings.add(part.found);
    yield part;
  }
}

async function* binaryParts(reading: Reading, format: Format): AsyncGenerator<Part> {
  for await (const span of format.read!(reading)) yield takePart(reading, span);
  yield takePart(reading);
}

export const partsOf = (reading: Reading, format: Format, threads: DataThreads): AsyncGenerator<Part> =>
  reading.findings.within(
    reading.input,
    format.text ? textParts(reading, format, threads) : binaryParts(reading, format),
  );
