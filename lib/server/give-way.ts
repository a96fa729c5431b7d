import { constants, getPriority, setPriority } from "node:os";

/** For a process that works for long, so that the web server gets a core whenever it wants one. */
export function giveWay(): void {
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
