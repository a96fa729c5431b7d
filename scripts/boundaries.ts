import { isBuiltin } from "node:module";
import path from "node:path";
import { parseSync } from "oxc-parser";

/** From the top down. A folder may import its own layer and those below. */
const LAYERS = [
  ["app", "lib/cli"],
  ["components", "lib/server"],
  ["lib/client", "lib/formats", "lib/strategies", "lib/models"],
  ["lib/query", "lib/generate"],
  ["lib/trace"],
  ["lib/rules"],
  ["lib/story", "lib/stats"],
  ["lib/schema", "lib/text"],
  ["lib/lists"],
];
const PURE = LAYERS.slice(3).flat();
const RUNS_IN_BROWSER = ["components", "lib/client", "lib/strategies", "app/_static", ...PURE];
const STORE_ACCESS = /^(@prisma\/|@libsql\/|libsql$|lib\/server\/store\/generated\/)/;

function isUnder(file: string, folders: string[]): boolean {
  return folders.some((folder) => file.startsWith(`${folder}/`));
}

function layerOf(file: string): number {
  return LAYERS.findIndex((folders) => isUnder(file, folders));
}

/** Every import, also of types only, re-exports and `import()`. Our own are given from the root. */
function importsOf(file: string, source: string): string[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  const specifiers = [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap((e) => e.moduleRequest?.value ?? [])),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
  ];
  return specifiers.map((specifier) =>
    specifier.startsWith(".")
      ? path.posix.join(path.posix.dirname(file), specifier)
      : specifier.replace(/^#/, ""),
  );
}

function ruleBrokenBy(file: string, target: string): string | null {
  if (layerOf(target) !== -1 && layerOf(target) < layerOf(file)) return "imports point down";
  if (/(^|\/)testing\//.test(target)) return "only tests use test helpers";
  if (STORE_ACCESS.test(target) && !isUnder(file, ["lib/server"])) {
    return "only the server touches the store";
  }
  if (!isUnder(file, RUNS_IN_BROWSER)) return null;
  if (isUnder(target, ["lib/server"])) return "browser code stays off the server";
  if (/^next(\/|$)/.test(target)) return "only pages know Next";
  return isBuiltin(target) ? "browser code needs no Node" : null;
}

/** What is wrong with one source file's imports. The linter looks for cycles. */
export function findBreaches(file: string, source: string): string[] {
  if (layerOf(file) === -1) return [`${file} is in no layer`];
  return importsOf(file, source).flatMap((target) => {
    const rule = ruleBrokenBy(file, target);
    return rule ? [`${file} imports ${target}, but ${rule}`] : [];
  });
}
