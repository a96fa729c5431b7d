/** A value that changes at events, which must be recorded in order. */
export class Timeline<Value> {
  private readonly events: number[] = [];
  private readonly values: Value[] = [];

  constructor(private readonly initial: Value) {}

  set(event: number, value: Value): void {
    this.events.push(event);
    this.values.push(value);
  }

  /** The value once the event with this index is over; by default the latest. */
  at(after: number = Number.POSITIVE_INFINITY): Value {
    let low = 0;
    let high = this.events.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.events[middle] as number) <= after) low = middle + 1;
      else high = middle;
    }
    return low === 0 ? this.initial : (this.values[low - 1] as Value);
  }
}
