/** For work that is started ahead: its failure surfaces when its result is needed. */
export function handledLater<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

/** Work that goes on beside the training. The first failure is kept, for whoever asks next. */
export class Background {
  private readonly pending = new Set<Promise<unknown>>();
  private failure?: { error: unknown };

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  get hasFailed(): boolean {
    return this.failure !== undefined;
  }

  add(work: Promise<unknown>): void {
    const ended: Promise<unknown> = work
      .catch((error) => (this.failure ??= { error }))
      .then(() => this.pending.delete(ended));
    this.pending.add(ended);
  }

  throwIfFailed(): void {
    if (this.failure) throw this.failure.error;
  }

  /** Waits for the work that has been added so far. */
  async settled(): Promise<void> {
    await Promise.all(this.pending);
    this.throwIfFailed();
  }
}
