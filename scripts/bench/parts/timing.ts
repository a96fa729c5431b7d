export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The time within which this share of them fell. */
export function quantile(times: number[], share: number): number {
  const sorted = times.toSorted((a, b) => a - b);
  return sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN;
}

export const median = (times: number[]): number => quantile(times, 0.5);

export async function repeat(
  count: number,
  once: (turn: number) => Promise<number>,
): Promise<number[]> {
  const times: number[] = [];
  for (let turn = 0; turn < count; turn++) times.push(await once(turn));
  return times;
}

/** To two or three figures. */
export function shown(value: number): string {
  return value.toFixed(value < 10 ? 1 : 0);
}

/** Fetches a whole reply, which must be a success. */
export async function fetchOk(url: string, init?: RequestInit): Promise<string> {
  const response = await fetch(url, init);
  const body = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${body}`);
  return body;
}

export function labelRequest(label: string, annotator?: string): RequestInit {
  const body = JSON.stringify({ label, annotator });
  return { method: "PUT", headers: { "content-type": "application/json" }, body };
}
