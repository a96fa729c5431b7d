type Numbers = Uint8Array | Uint32Array | Float64Array;

const FIRST_CAPACITY = 16;
const GROWTH = 1.5;

/** A growing list that takes a few bytes a number, off the heap that the collector has to walk. */
export class NumberList<Values extends Numbers> {
  #values: Values;
  #length = 0;

  constructor(private readonly Kind: new (length: number) => Values) {
    this.#values = new Kind(FIRST_CAPACITY);
  }

  get length(): number {
    return this.#length;
  }

  get values(): Values {
    return this.#values.subarray(0, this.#length) as Values;
  }

  push(value: number): void {
    this.set(this.#length, value);
  }

  /** Places that are passed over hold 0. */
  set(place: number, value: number): void {
    if (place >= this.#values.length) {
      const larger = new this.Kind(Math.ceil(place * GROWTH));
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[place] = value;
    this.#length = Math.max(this.#length, place + 1);
  }
}
