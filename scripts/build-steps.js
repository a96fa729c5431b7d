import { build } from "esbuild";
import { ROOT } from "./environment.js";
import { runNode } from "./set-up.js";

/** @returns {void} */
export function generateClient() {
  // Generating needs no schema engine, but Prisma downloads one unless it is shown a file.
  runNode(["node_modules/prisma/build/index.js", "generate", "--no-hints"], {
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  });
}

/**
 * The command line and the child processes, which run outside Next.
 * @returns {Promise<void>}
 */
export async function bundleNodeEntries() {
  await build({
    absWorkingDir: ROOT,
    entryPoints: {
      cli: "lib/cli/main.ts",
      "job-process": "lib/server/jobs/job-process.ts",
      "check-process": "lib/server/checking/check-process.ts",
      "ask-process": "lib/server/ask/ask-process.ts",
    },
    outdir: "dist",
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
  });
}
