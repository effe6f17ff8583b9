// Reversi as the toolkit plays it: with Edax, with opponents over GTP or NBoard, and with the built-in engine.
import { EvalFile } from '@ign-train/fm';
import { isEvalFile } from '@ign-train/fm/internal';
import { reversiGame, type ReversiGame } from '@ign-train/reversi/internal';
import { BUILTIN_NAME, threadPlayer } from './player.js';
import { serveReversi } from './serve.js';
import { terminalTable } from './terminal.js';

export const reversi: ReversiGame = {
  ...reversiGame({ name: BUILTIN_NAME, readNet: EvalFile.read, player: threadPlayer }, terminalTable),
  serve: serveReversi,
  ownsNet: isEvalFile,
};
