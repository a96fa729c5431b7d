/** Moves labels apart until `gap` lies between neighbours, keeping their order and the bounds. */
export function spreadLabels(wanted: number[], gap: number, min: number, max: number): number[] {
  const labels = wanted.map((position, index) => ({ position, index }));
  labels.sort((a, b) => a.position - b.position);

  let floor = min;
  for (const label of labels) {
    label.position = Math.max(label.position, floor);
    floor = label.position + gap;
  }
  let ceiling = max;
  for (const label of labels.toReversed()) {
    label.position = Math.min(label.position, ceiling);
    ceiling = label.position - gap;
  }
  return labels.toSorted((a, b) => a.index - b.index).map((label) => label.position);
}
