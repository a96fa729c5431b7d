import type { Place } from "./faults.ts";

/** Gathers what the user should know of how a file was read: one sentence for each kind. */
export class Notices {
  /** Grows and changes in place while the rows are read. */
  readonly list: string[] = [];
  private readonly tallies = new Map<string, { index: number; count: number; first?: string }>();

  add(message: string): void {
    if (!this.list.includes(message)) this.list.push(message);
  }

  /** Notes something that may hold for many rows, with their number and the first of them. */
  count(place: Place, message: string): void {
    const tally = this.tallies.get(message) ?? {
      index: this.list.length,
      count: 0,
      first: place.spot,
    };
    this.tallies.set(message, tally);
    tally.count += 1;
    const where = tally.count === 1 ? tally.first : `${tally.count} rows, first at ${tally.first}`;
    this.list[tally.index] = `${message} (${where}).`;
  }
}
