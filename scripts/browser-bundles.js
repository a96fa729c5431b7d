// What runs in a browser outside Next: the viewer of shared copies, and the model's worker.
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import tailwind from "@tailwindcss/postcss";
import { build as esbuild } from "esbuild";
import postcss from "postcss";
import { build } from "rolldown";
import { ROOT } from "./environment.js";

const VIEWER = path.join(ROOT, "dist", "viewer");
const RUNTIME = path.join(ROOT, "dist", "runtime");
const APP = "tomscope-site/app";
const RUNTIME_FILE = "ort-wasm-simd-threaded.asyncify";
const DEFERRED_DIALOG = path.join(ROOT, "app", "_static", "deferred-dialog.tsx");
const FONTS = ["inter", "jetbrains-mono", "source-serif-4"];

/**
 * Zod's `z` is one object that holds all of it, in every language. Of a namespace, what is not used
 * can be left out.
 * @type {import("rolldown").Plugin}
 */
const withLeanZod = {
  name: "lean-zod",
  transform: {
    filter: { code: 'import { z } from "zod"' },
    handler: (code) => code.replace('import { z } from "zod"', 'import * as z from "zod"'),
  },
};

/**
 * Rolldown, since esbuild would put into a first trace much that only later screens need.
 * @param {string} input
 * @param {import("rolldown").OutputOptions} output Without a `dir`, nothing is written.
 * @returns {Promise<import("rolldown").OutputChunk>} The entry.
 */
async function bundleScript(input, output) {
  const result = await build({
    cwd: ROOT,
    input,
    platform: "browser",
    plugins: [withLeanZod],
    resolve: { alias: { "#components/ui/dialog.tsx": DEFERRED_DIALOG } },
    transform: { define: { "process.env.NODE_ENV": '"production"' } },
    checks: { ineffectiveDynamicImport: false, moduleLevelDirective: false, pluginTimings: false },
    write: output.dir !== undefined,
    output: { minify: true, ...output },
  });
  return result.output[0];
}

/**
 * @param {string} css
 * @param {"file" | "dataurl"} fonts
 * @returns {Promise<string>}
 */
async function withFonts(css, fonts) {
  const imports = FONTS.map((font) => `@import "@fontsource-variable/${font}";`).join("");
  const { outputFiles } = await esbuild({
    stdin: { contents: imports + css, loader: "css", resolveDir: ROOT },
    outdir: path.join(VIEWER, "app"),
    bundle: true,
    minify: true,
    write: false,
    publicPath: APP,
    loader: { ".woff2": fonts },
  });
  const isCss = (/** @type {{ path: string }} */ file) => file.path.endsWith(".css");
  for (const file of outputFiles) if (!isCss(file)) await writeFile(file.path, file.contents);
  return outputFiles.find(isCss)?.text ?? "";
}

/**
 * @param {string} name
 * @param {string} css
 * @param {string} script An element.
 */
async function writeFrame(name, css, script) {
  const frame = await readFile(path.join(ROOT, "app", "_static", "page.html"), "utf8");
  const icon = await readFile(path.join(ROOT, "app", "icon.svg"), "base64");
  const head = `<link rel="icon" href="data:image/svg+xml;base64,${icon}"><style>${css}</style>`;
  const page = frame
    .replace("</body>", () => `${script}</body>`)
    .replace("</head>", () => `${head}</head>`);
  await writeFile(path.join(VIEWER, name), page);
}

/**
 * Twice: in pieces for a site, and whole for a single file. `share` adds the data.
 * @returns {Promise<void>}
 */
export async function bundleViewer() {
  await rm(VIEWER, { recursive: true, force: true });
  const entry = "app/_static/main.tsx";
  const dir = path.join(VIEWER, "app");
  const from = path.join(ROOT, "app", "globals.css");
  const { css } = await postcss([tailwind()]).process(await readFile(from, "utf8"), { from });

  const { fileName } = await bundleScript(entry, {
    dir,
    entryFileNames: "[name]-[hash].js",
    // One file compresses better than the many that it would be shared out among.
    codeSplitting: { groups: [{ name: "first", tags: ["$initial"] }] },
  });
  await cp(path.join(ROOT, "public", "preview.png"), path.join(dir, "preview.png"));
  const linked = `<script type="module" src="${APP}/${fileName}"></script>`;
  await writeFrame("site.html", await withFonts(css, "file"), linked);

  const { code } = await bundleScript(entry, { codeSplitting: false });
  const inline = `<script type="module">${code}</script>`;
  await writeFrame("single.html", await withFonts(css, "dataurl"), inline);
}

/**
 * The worker, and ONNX Runtime's files, which Transformers.js would otherwise take from a CDN.
 * @returns {Promise<void>}
 */
export async function bundleRuntime() {
  const worker = "lib/client/browser-model/model-worker.ts";
  await bundleScript(worker, { dir: RUNTIME, codeSplitting: false });
  const from = path.join(ROOT, "node_modules", "onnxruntime-web", "dist");
  for (const file of [`${RUNTIME_FILE}.mjs`, `${RUNTIME_FILE}.wasm`]) {
    await cp(path.join(from, file), path.join(RUNTIME, file));
  }
}
