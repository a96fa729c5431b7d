// How kappa and alpha are written, on pages and in the terminal alike.

interface Interval {
  low: number;
  high: number;
}

/** `null` where only one label was used. */
export function formatCoefficient(value: number | null): string {
  return value === null ? "undefined" : value.toFixed(2).replace("-", "−");
}

export function formatCoefficientInterval({ low, high }: Interval): string {
  return `${formatCoefficient(low)} to ${formatCoefficient(high)}`;
}

/** "0.71 (0.55 to 0.83)". */
export function describeCoefficient(value: number | null, interval: Interval | null): string {
  const range = interval ? ` (${formatCoefficientInterval(interval)})` : "";
  return formatCoefficient(value) + range;
}
