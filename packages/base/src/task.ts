export interface Progress {
  /** What is being done, such as `training`. */
  task: string;
  done: number;
  /** Absent when the amount of work is not known. */
  total?: number;
  /** What `done` counts; positions unless said. */
  unit?: string;
  /** More figures to show, by label. */
  figures?: Record<string, number | string>;
}

/** How a caller follows and stops a long call. Libraries never print. */
export interface TaskOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
}
