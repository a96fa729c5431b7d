import { createContext, use } from "react";
import type { Part } from "./focus.ts";

/** How many rows of each pane an audience has been shown. What follows them shows at `Infinity`. */
export type Revealed = Record<Part, number>;

export const RevealedContext = createContext<Revealed | null>(null);

/** `null` unless the trace is being presented. */
export function useRevealed(): Revealed | null {
  return use(RevealedContext);
}
