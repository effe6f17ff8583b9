// Released names that have moved, or that are plumbing. They keep working from here.
export {
  /** @deprecated */ orientation,
  /** @deprecated */ loadOnnxRuntime,
  /** @deprecated */ TREE_DEFAULTS,
  /** @deprecated */ treeSchemas,
  /** @deprecated */ treeSettings,
} from './internal.js';
