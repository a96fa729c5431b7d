/** Lowest rank first, equals as they came. Each rank is worked out once, so it may be a random draw. */
export function sortedBy<Value, Rank extends number | string>(
  values: readonly Value[],
  rankOf: (value: Value, index: number) => Rank,
): Value[] {
  return values
    .map((value, index) => ({ value, rank: rankOf(value, index) }))
    .sort((a, b) => Number(a.rank > b.rank) - Number(a.rank < b.rank))
    .map(({ value }) => value);
}
