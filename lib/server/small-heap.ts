import { setFlagsFromString } from "node:v8";

/** For a process that streams a file, or lives long. Call it before the store's first query. */
export function keepHeapSmall(): void {
  // On a machine with much memory, V8 lets garbage grow to four times what is in use.
  setFlagsFromString("--heap-growing-percent=30");
  // Optimising Prisma's WebAssembly takes 70 MB, and batches of raw SQL gain nothing by it.
  setFlagsFromString("--wasm-tiering-budget=2000000000");
}
