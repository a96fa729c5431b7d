// npm run bench [-- NAME...]: each file in bench/ makes its own data, and measures the built product.
import { readdirSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import path from "node:path";

export interface Measurement {
  summary: string;
  /** Absent where there is no target. */
  meetsTarget?: boolean;
}

const known = readdirSync(new URL("bench", import.meta.url))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => path.parse(file).name);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

for (const name of asked.length > 0 ? asked : known) {
  const { measure }: { measure: () => Promise<Measurement> } = await import(`./bench/${name}.ts`);
  const load = `load ${loadavg()[0]?.toFixed(1)} on ${availableParallelism()} cores at the start`;
  const { summary, meetsTarget } = await measure();
  const verdict = meetsTarget === undefined ? "" : `; target ${meetsTarget ? "met" : "missed"}`;
  console.log(`${name}: ${summary}${verdict} (${load})`);
  if (meetsTarget === false) process.exitCode = 1;
}
