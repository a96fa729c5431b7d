import { wilsonInterval } from "#lib/stats/rate.ts";

export interface Share {
  hits: number;
  n: number;
}

export function share<Value>(values: Value[], isHit: (value: Value) => boolean): Share {
  return { hits: values.filter(isHit).length, n: values.length };
}

export function percent(share: number): string {
  return (100 * share).toFixed(0);
}

export function shareCell({ hits, n }: Share): string {
  const { low, high } = wilsonInterval(hits / n, n);
  return `${percent(hits / n)}% (${percent(low)}–${percent(high)}; ${hits} of ${n})`;
}

export function table(rows: string[][]): string {
  const [head = [], ...body] = rows;
  return [head, head.map(() => "---"), ...body]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
