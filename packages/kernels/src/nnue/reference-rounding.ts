const f = Math.fround;

/** A NaN becomes `low`. */
export function clamp(value: number, low: number, high: number): number {
  return value > low ? (value < high ? value : high) : low;
}

/** A float32 to the nearest integer, ties to even, within ±limit. */
export function roundWithin(value: number, limit: number): number {
  return clamp(f(value), -limit, limit) + 1.5 * 2 ** 52 - 1.5 * 2 ** 52;
}

export function rescaled(value: number, multiply: number, divide: number): number {
  return clamp((value * multiply) / divide, -(2 ** 31), 2 ** 31 - 1) | 0;
}
