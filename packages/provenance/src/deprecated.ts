// Released names that have moved, or that are plumbing. They keep working from here.
export {
  /** @deprecated Import it from @ign-train/base. */ IgnError,
  /** @deprecated Import it from @ign-train/base. */ toIgnError,
  /** @deprecated Import it from @ign-train/base. */ type ErrorKind,
  /** @deprecated Import it from @ign-train/base. */ formatCount,
} from '@ign-train/base';
export {
  /** @deprecated */ readLimited,
  /** @deprecated */ readText,
  /** @deprecated */ sha256,
  /** @deprecated */ sha256File,
  /** @deprecated */ withFile,
  /** @deprecated */ writeAtomic,
  /** @deprecated */ type FileContent,
  /** @deprecated */ readDocument,
  /** @deprecated */ didYouMean,
  /** @deprecated */ validator,
} from '@ign-train/base/internal';
export {
  /** @deprecated */ trainingStatement,
  /** @deprecated */ writeMatchManifest,
  /** @deprecated */ binaryContains,
  /** @deprecated */ formatTable,
  /** @deprecated */ keyIds,
  /** @deprecated */ isRandomNet,
  /** @deprecated */ tableRow,
  /** @deprecated */ ranAsStated,
  /** @deprecated */ readWorkerStatement,
  /** @deprecated */ signGames,
  /** @deprecated */ signWorkerStatement,
  /** @deprecated */ verifyGames,
  /** @deprecated */ type PlayedGames,
  /** @deprecated */ type WorkerManifest,
} from './internal.js';
