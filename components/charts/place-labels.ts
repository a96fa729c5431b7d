export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Anchor {
  x: number;
  y: number;
  /** The width of its label. */
  width: number;
}

export interface Placement extends Box {
  /** Where a line from the mark meets the label, if the label is not right beside it. */
  leader: { x: number; y: number } | null;
}

const LABEL_HEIGHT = 14;
const MARK_RADIUS = 5;
const NEAREST = 8;
const RING_GAP = 9;
const RINGS = 24;
/** In turns, clockwise from the right. Corners come first, since intervals run along the axes. */
const DIRECTIONS = [14, 10, 2, 6, 0, 8, 12, 4, 15, 9, 1, 7, 13, 11, 3, 5].map((step) => step / 16);

export function overlap(a: Box, b: Box): boolean {
  const across = a.left < b.left + b.width && b.left < a.left + a.width;
  return across && a.top < b.top + b.height && b.top < a.top + a.height;
}

function isInside(box: Box, bounds: Box): boolean {
  const across = box.left >= bounds.left && box.left + box.width <= bounds.left + bounds.width;
  return across && box.top >= bounds.top && box.top + box.height <= bounds.top + bounds.height;
}

function boxOfMark({ x, y }: Anchor): Box {
  const size = 2 * MARK_RADIUS;
  return { left: x - MARK_RADIUS, top: y - MARK_RADIUS, width: size, height: size };
}

/** Places around a mark, the nearest first. */
function* placesAround({ x, y, width }: Anchor): Iterable<Placement> {
  for (let ring = 0; ring < RINGS; ring++) {
    const distance = NEAREST + ring * RING_GAP;
    for (const direction of DIRECTIONS) {
      const [dx, dy] = [Math.cos(2 * Math.PI * direction), Math.sin(2 * Math.PI * direction)];
      const end = { x: x + dx * distance, y: y + dy * distance };
      const [across, down] = [Math.sign(Math.round(dx * 3)), Math.round(dy)];
      yield {
        left: end.x + ((across - 1) * width) / 2,
        top: end.y + ((down - 1) * LABEL_HEIGHT) / 2,
        width,
        height: LABEL_HEIGHT,
        leader: ring === 0 ? null : end,
      };
    }
  }
}

/**
 * Sets each label as near to its mark as it can go without covering a mark or another label.
 * One for which there is no room is `null`.
 */
export function placeLabels(anchors: Anchor[], bounds: Box): (Placement | null)[] {
  const taken = anchors.map(boxOfMark);
  const placements = new Map<Anchor, Placement>();
  // Short labels go first: a long one would push several of them away from their marks.
  for (const anchor of anchors.toSorted((a, b) => a.width - b.width)) {
    for (const place of placesAround(anchor)) {
      if (!isInside(place, bounds) || taken.some((box) => overlap(place, box))) continue;
      placements.set(anchor, place);
      taken.push({ ...place, left: place.left - 3, width: place.width + 6 });
      break;
    }
  }
  return anchors.map((anchor) => placements.get(anchor) ?? null);
}
