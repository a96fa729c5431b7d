import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import tailwind from "@tailwindcss/postcss";
import { build } from "esbuild";
import postcss from "postcss";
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

/** @type {import("esbuild").Plugin} */
const withTailwind = {
  name: "tailwind",
  setup(bundler) {
    bundler.onLoad({ filter: /globals\.css$/ }, async ({ path: from }) => {
      const { css } = await postcss([tailwind()]).process(await readFile(from, "utf8"), { from });
      return { contents: css, loader: "css" };
    });
  },
};

/**
 * The same screens as one file, with scripts, styles and fonts inside. `share` adds the data.
 * @returns {Promise<void>}
 */
export async function bundleViewer() {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["app/_static/main.tsx"],
    outdir: "dist",
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    loader: { ".woff2": "dataurl" },
    plugins: [withTailwind],
  });
  /** @param {string} extension */
  const output = (extension) => outputFiles.find((file) => file.path.endsWith(extension))?.text;
  const frame = await readFile(path.join(ROOT, "app", "_static", "page.html"), "utf8");
  const page = frame
    .replace("</body>", () => `<script type="module">${output(".js")}</script></body>`)
    .replace("</head>", () => `<style>${output(".css")}</style></head>`);
  await writeFile(path.join(ROOT, "dist", "viewer.html"), page);
}
