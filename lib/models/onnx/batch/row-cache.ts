import { type PreTrainedModel, Tensor } from "@huggingface/transformers";
import { sumBy } from "#lib/lists/sums.ts";
import { sharedLength } from "../decoder.ts";

/** The keys or the values of one layer, as [rows, heads, capacity, size]. */
interface Part {
  name: string;
  heads: number;
  size: number;
  data: Float32Array;
}

export interface Row {
  length: number;
  /** The start of its sequence that a later prompt may reuse. */
  reusable: number[];
}

/** Rounding in the network is the same at every multiple of this. */
const CAPACITY_STEP = 64;
/** Attention reads the whole capacity, but shrinking it moves every row. */
const MOST_SPARE = 2 * CAPACITY_STEP;

export const roundedUp = (tokens: number): number =>
  Math.ceil(tokens / CAPACITY_STEP) * CAPACITY_STEP;

function partsOf(network: PreTrainedModel): Omit<Part, "data">[] {
  const inputs: { name: string; shape: number[] }[] = network.sessions.model.inputMetadata;
  return inputs
    .filter(({ name }) => name.startsWith("past_key_values."))
    .map(({ name, shape: [, heads = 0, , size = 0] }) => ({ name, heads, size }));
}

export function bytesPerToken(network: PreTrainedModel): number {
  const numbers = sumBy(partsOf(network), ({ heads, size }) => heads * size);
  return numbers * Float32Array.BYTES_PER_ELEMENT;
}

/** The key-value caches of several sequences, side by side in memory that the network reads in place. */
export class RowCache {
  readonly rows: Row[];
  /** Places in each row. */
  capacity = CAPACITY_STEP;
  private readonly parts: Part[];

  /** `places` is for all rows together. The system lends memory only to those that are written. */
  constructor(
    network: PreTrainedModel,
    rowCount: number,
    readonly places: number,
  ) {
    this.rows = Array.from({ length: rowCount }, () => ({ length: 0, reusable: [] }));
    this.parts = partsOf(network).map((part) => ({
      ...part,
      data: new Float32Array(places * part.heads * part.size),
    }));
  }

  row(index: number): Row {
    return this.rows[index] as Row;
  }

  /** The network's inputs for some adjacent rows. Nothing is copied. */
  inputs(first: number, count: number): Record<string, Tensor> {
    const entries = this.parts.map((part) => {
      const data = part.data.subarray(this.at(part, first), this.at(part, first + count));
      return [
        part.name,
        new Tensor("float32", data, [count, part.heads, this.capacity, part.size]),
      ];
    });
    return Object.fromEntries(entries);
  }

  /** Adds `count` entries to each row from `first` on. `placeOf` says where the outputs hold them. */
  append(
    first: number,
    count: number,
    outputs: Record<string, Pick<Tensor, "data" | "dims">>,
    placeOf: (row: Row, outputLength: number) => number,
  ): void {
    let rows: Row[] = [];
    for (const part of this.parts) {
      const { data, dims } = outputs[part.name.replace("past_key_values", "present")] as Tensor;
      const [rowCount = 0, , outputLength = 0] = dims;
      rows = this.rows.slice(first, first + rowCount);
      for (const [index, row] of rows.entries()) {
        for (let head = 0; head < part.heads; head++) {
          const place = (index * part.heads + head) * outputLength + placeOf(row, outputLength);
          const entries = data.subarray(place * part.size, (place + count) * part.size);
          part.data.set(entries as Float32Array, this.at(part, first + index, head, row.length));
        }
      }
    }
    for (const row of rows) row.length += count;
  }

  /** Makes a row hold the first `length` entries of another, which may be itself. */
  copy(from: number, to: number, length: number): void {
    const [source, target] = [this.row(from), this.row(to)];
    const start = Math.min(sharedLength(source.reusable, target.reusable), length);
    this.eachHead((part, head) => {
      const place = (row: number, token: number): number => this.at(part, row, head, token);
      part.data.copyWithin(place(to, start), place(from, start), place(from, length));
    });
    this.rows[to] = { length, reusable: source.reusable.slice(0, length) };
  }

  swap(one: number, other: number): void {
    const [first, second] = [this.row(one), this.row(other)];
    const start = sharedLength(first.reusable, second.reusable);
    this.eachHead((part, head) => {
      const place = (row: number, token: number): number => this.at(part, row, head, token);
      const held = part.data.slice(place(one, start), place(one, first.length));
      part.data.copyWithin(place(one, start), place(other, start), place(other, second.length));
      part.data.set(held, place(other, start));
    });
    [this.rows[one], this.rows[other]] = [second, first];
  }

  /** Makes room for rows of this length, and for `rowCount` of them. Others may lose their ends. */
  fit(length: number, rowCount: number): void {
    const capacity = roundedUp(length);
    const spare = this.capacity - capacity;
    if (spare >= 0 && spare <= MOST_SPARE && rowCount * this.capacity <= this.places) return;
    for (const [index, row] of this.rows.entries()) {
      row.length = (index + 1) * capacity <= this.places ? Math.min(row.length, capacity) : 0;
      row.reusable.splice(row.length);
    }
    for (const { data, heads, size } of this.parts) {
      const strips = this.rows.flatMap((row) => Array<number>(heads).fill(row.length * size));
      const moves = [...strips.entries()];
      // In the order in which none lands on one that has yet to move.
      for (const [strip, used] of spare < 0 ? moves.reverse() : moves) {
        const from = strip * this.capacity * size;
        data.copyWithin(strip * capacity * size, from, from + used);
      }
    }
    this.capacity = capacity;
  }

  private eachHead(act: (part: Part, head: number) => void): void {
    for (const part of this.parts) for (let head = 0; head < part.heads; head++) act(part, head);
  }

  private at({ heads, size }: Part, row: number, head = 0, token = 0): number {
    return ((row * heads + head) * this.capacity + token) * size;
  }
}
