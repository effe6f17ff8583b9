// JavaScript leaves the last bits of Math.exp, Math.log, Math.pow and Math.cos to the runtime. Whatever shapes a net
// uses these instead: they need only the operations that IEEE 754 defines exactly.

export function exp(x: number): number {
  if (x < -700) return 0;
  if (x > 700) return Infinity;
  const twos = Math.round(x / Math.LN2);
  const rest = x - twos * Math.LN2;
  let sum = 1;
  for (let n = 14; n > 0; n--) sum = 1 + (sum * rest) / n;
  return sum * wholePower(2, twos);
}

export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return Math.log(x);
  let twos = 0;
  for (; x > Math.SQRT2; x /= 2) twos++;
  for (; x < Math.SQRT1_2; x *= 2) twos--;
  const ratio = (x - 1) / (x + 1);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n + sum * ratio * ratio;
  return twos * Math.LN2 + 2 * ratio * sum;
}

/** `base` to a whole power, by repeated squaring. */
export function wholePower(base: number, exponent: number): number {
  let result = 1;
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2), base *= base) {
    if (left % 2) result *= base;
  }
  return exponent < 0 ? 1 / result : result;
}

/** For |x| up to pi. */
export function cos(x: number): number {
  let sum = 1;
  for (let n = 30; n > 0; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1));
  return sum;
}

export function sigmoid(x: number): number {
  return 1 / (1 + exp(-x));
}
