/** In the order in which keys first appear. Node 20 has no `Map.groupBy`. */
export function groupBy<Value, Key>(
  values: Iterable<Value>,
  keyOf: (value: Value) => Key,
): Map<Key, [Value, ...Value[]]> {
  const groups = new Map<Key, [Value, ...Value[]]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

/** How often each value occurs. */
export function frequencies<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** How often each key occurs, those that never do included. */
export function countEach<Key extends string>(
  keys: readonly Key[],
  values: (Key | null)[],
): Record<Key, number> {
  const counts = keys.map((key) => [key, values.filter((value) => value === key).length]);
  return Object.fromEntries(counts);
}
