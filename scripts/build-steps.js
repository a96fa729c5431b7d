import { build } from "esbuild";
import packageJson from "../package.json" with { type: "json" };
import { ROOT } from "./environment.js";
import { runNode } from "./set-up.js";

/**
 * `dependencies` are loaded where tomscope is installed, and all else is bundled. The exception is
 * there only for Next: it has so many small files that finding them would slow every command.
 */
const EXTERNAL = Object.keys(packageJson.dependencies).filter((name) => name !== "@libsql/client");
const DEFINE_REQUIRE = `import { createRequire as requireAt } from "node:module";
const require = requireAt(import.meta.url);`;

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
      "read-process": "lib/server/reads/read-process.ts",
      "ask-process": "lib/server/ask/ask-process.ts",
    },
    outdir: "dist",
    bundle: true,
    splitting: true,
    external: EXTERNAL,
    // Some bundled packages are CommonJS, and ask for Node's own modules.
    banner: { js: DEFINE_REQUIRE },
    platform: "node",
    format: "esm",
    target: "node20",
    // Otherwise each pattern with \p{…} is built anew wherever it is used.
    supported: { "regexp-unicode-property-escapes": true },
  });
}
