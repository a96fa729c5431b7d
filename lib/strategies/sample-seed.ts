/** One sample's seed, in 31 bits. It does not depend on which other samples have been run. */
export function sampleSeed(runSeed: number, itemPosition: number, sample: number): number {
  return mix(mix(mix(runSeed) ^ itemPosition) ^ sample) >>> 1;
}

const GOLDEN_RATIO = 0x9e3779b9;

/** MurmurHash3's finaliser, offset so that zero does not map to itself. */
function mix(value: number): number {
  let bits = (value + GOLDEN_RATIO) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
