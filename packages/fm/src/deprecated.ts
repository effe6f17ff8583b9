// Released names that have moved, or that are plumbing. They keep working from here.
export {
  /** @deprecated */ sniffReversiFormat,
  /** @deprecated */ reversiTable,
  /** @deprecated */ isEvalFile,
  /** @deprecated */ identifyEngine,
  /** @deprecated */ type IdentifiedEngine,
  /** @deprecated */ lookaheadSchema,
  /** @deprecated */ solveSchema,
} from './internal.js';
