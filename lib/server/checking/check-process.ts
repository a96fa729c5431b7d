// The entry of the child process that checks one very long row.
import { keepHeapSmall } from "#lib/server/small-heap.ts";
import { checkRow } from "#lib/trace/check-row.ts";

keepHeapSmall();
process.on("disconnect", () => process.exit());
process.on("message", (request: Parameters<typeof checkRow>) => {
  process.send?.(checkRow(...request));
});
