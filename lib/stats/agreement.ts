/** Agreement of two raters beyond chance. `null` where chance alone explains it, or with no pair. */
export function cohensKappa(pairs: readonly (readonly [string, string])[]): number | null {
  const totals = new Map<string, [first: number, second: number]>();
  let agreed = 0;
  for (const pair of pairs) {
    if (pair[0] === pair[1]) agreed += 1;
    for (const rater of [0, 1] as const) {
      const counts = totals.get(pair[rater]) ?? [0, 0];
      counts[rater] += 1;
      totals.set(pair[rater], counts);
    }
  }
  const n = pairs.length;
  let byChance = 0;
  for (const [first, second] of totals.values()) byChance += first * second;
  return byChance === n * n ? null : (agreed * n - byChance) / (n * n - byChance);
}
