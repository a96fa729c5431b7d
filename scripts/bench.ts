// npm run bench [-- NAME...]: each file in bench/ makes its own data, and measures the built product.
import { availableParallelism, loadavg } from "node:os";
import type { Measurement } from "./bench/parts/measurement.ts";

type Benchmark = () => Promise<{ measure(): Promise<Measurement> }>;

// Each is loaded only when asked for, so that one's browser or model does not weigh on another.
const BENCHMARKS: Record<string, Benchmark> = {
  browsing: () => import("./bench/browsing.ts"),
  "busy-labelling": () => import("./bench/busy-labelling.ts"),
  inference: () => import("./bench/inference.ts"),
  "key-to-paint": () => import("./bench/key-to-paint.ts"),
  "large-import": () => import("./bench/large-import.ts"),
  million: () => import("./bench/million.ts"),
  storing: () => import("./bench/storing.ts"),
};

const known = Object.keys(BENCHMARKS);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

for (const [name, open] of Object.entries(BENCHMARKS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  const { measure } = await open();
  const load = `load ${loadavg()[0]?.toFixed(1)} on ${availableParallelism()} cores at the start`;
  const { summary, meetsTarget } = await measure();
  const verdict = meetsTarget === undefined ? "" : `; target ${meetsTarget ? "met" : "missed"}`;
  console.log(`${name}: ${summary}${verdict} (${load})`);
  if (meetsTarget === false) process.exitCode = 1;
}
