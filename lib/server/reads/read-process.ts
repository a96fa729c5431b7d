// The entry of the child process that does one long read.
import { toFailure } from "#lib/schema/errors.ts";
import { giveWay } from "#lib/server/give-way.ts";
import { openStore } from "#lib/server/store/store.ts";
import { LONG_READS, type LongRead } from "./long-reads.ts";

giveWay();
process.on("disconnect", () => process.exit());
process.on("message", async ([directory, name, inputs]: [string, LongRead, unknown[]]) => {
  try {
    const result = await Reflect.apply(LONG_READS[name], null, [
      openStore(directory).read,
      ...inputs,
    ]);
    process.send?.({ result });
  } catch (error) {
    process.send?.({ error: toFailure(error) });
  }
});
