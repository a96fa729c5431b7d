export function sumBy<Value>(values: readonly Value[], amountOf: (value: Value) => number): number {
  return values.reduce((total, value) => total + amountOf(value), 0);
}

export function sum(values: readonly number[]): number {
  return sumBy(values, (value) => value);
}

/** `NaN` for no values. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}
