import type { GenerationRequest } from "./model.ts";

export const THINK_OPEN = "<think>";
export const THINK_CLOSE = "</think>";

/** Gathers a streamed reply, passes it on, and ends it after a stop string. */
export class ReplyText {
  output = "";
  stopped = false;
  private thinking: boolean;
  /** Just enough of the output's end to see a marker that is split between pieces. */
  private tail = "";
  private readonly tailLength: number;
  private readonly stops: string[];

  constructor(
    request: Pick<GenerationRequest, "prefill" | "stopAfter">,
    private readonly onText?: (text: string) => void,
  ) {
    const prefill = request.prefill ?? "";
    this.thinking = prefill.lastIndexOf(THINK_OPEN) > prefill.lastIndexOf(THINK_CLOSE);
    this.stops = request.stopAfter.filter((stop) => stop !== "");
    this.tailLength = Math.max(THINK_CLOSE.length, ...this.stops.map((stop) => stop.length));
  }

  append(piece: string): void {
    let kept = "";
    for (const character of piece) {
      if (this.stopped) break;
      kept += character;
      this.watch(character);
    }
    if (kept === "") return;
    this.output += kept;
    this.onText?.(kept);
  }

  private watch(character: string): void {
    this.tail = (this.tail + character).slice(-this.tailLength);
    if (this.tail.endsWith(THINK_OPEN)) this.thinking = true;
    if (this.tail.endsWith(THINK_CLOSE)) this.thinking = false;
    // A model that is still thinking may quote the format or draft an answer.
    this.stopped = !this.thinking && this.stops.some((stop) => this.tail.endsWith(stop));
  }
}
