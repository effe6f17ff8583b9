// The one place where `--engine` becomes players, and where what can be measured about them is measured.
import type { TaskOptions } from '@ign-train/base';
import type { PlayerFactory, UciValue } from '@ign-train/chess';
import type { Artifact, Engine, Source } from '@ign-train/provenance';
import { BUILTIN, openBuiltinEngine } from './builtin-engine.js';
import { openUciEngine } from './uci-engine.js';

export interface EngineChoice {
  /** The path of a UCI engine, the name of one on the PATH, or `builtin`. */
  engine: string;
  /** The net to load, or the one that the engine embeds. */
  net?: string;
  /** UCI options by name. */
  options?: Record<string, UciValue>;
  /** The most seconds to wait for any answer. The default grows with the depth or the nodes. */
  timeout?: number;
}

export interface OpenedEngine {
  player: PlayerFactory;
  /** What a statement says of this engine. */
  identity: Pick<Source, 'evaluation' | 'teacher'> & { engine: Engine & { name: string } };
  /** The teacher net with its lineage, for the manifest. */
  teachers: Artifact[];
  /** Set where the engine could ignore its net in silence: the same engine, not given the net, to compare with. */
  withoutNet?: PlayerFactory;
  /** Set for the built-in engine, whose equal scores mean an untrained net and not a ceiling. */
  neverClamps?: boolean;
  /** Set where options need care: the type of each that the engine offers, by its name in lower case. */
  optionTypes?: Record<string, string>;
}

export function openEngine(choice: EngineChoice, task: TaskOptions = {}): Promise<OpenedEngine> {
  return choice.engine === BUILTIN ? openBuiltinEngine(choice) : openUciEngine(choice, task);
}
