import { pickSettings } from '@ign-train/play/internal';
import { EvalFile } from '@ign-train/fm';
import { Searcher } from '@ign-train/reversi';
import { limitSchemas } from '@ign-train/reversi/internal';
import { gtpServer } from './gtp-server.js';
import { nboardServer } from './nboard-server.js';
import { Session, type EngineLimit } from './session.js';

export interface ServeOptions extends EngineLimit {
  /** The path of an eval.dat. */
  net?: string;
  input: AsyncIterable<string>;
  /** Receives text that is to be followed by a line end. */
  write: (text: string) => void;
}

/** The built-in engine. It speaks NBoard if the first command is one of that protocol, and else GTP. */
export async function serveReversi({ net, input, write, ...given }: ServeOptions): Promise<void> {
  const limit = pickSettings<EngineLimit>(limitSchemas, given, {});
  const session = new Session(new Searcher(net === undefined ? undefined : await EvalFile.read(net)), limit);
  let answer: ((line: string) => void) | undefined;
  for await (const line of input) {
    if (line.trim() === '') continue;
    answer ??= (/^\s*(nboard|set|ping|go|hint|move)(\s|$)/.test(line) ? nboardServer : gtpServer)(session, write);
    answer(line);
    if (/^\s*(\d+\s+)?quit\b/.test(line)) return;
  }
}
