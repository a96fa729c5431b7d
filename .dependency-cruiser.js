/** From the top down. A folder may import its own layer and those below. */
const LAYERS = [
  ["app", "lib/cli"],
  ["components", "lib/server"],
  ["lib/client", "lib/formats", "lib/strategies", "lib/models"],
  ["lib/query", "lib/generate"],
  ["lib/trace"],
  ["lib/rules"],
  ["lib/story", "lib/stats"],
  ["lib/schema"],
];
const PURE = LAYERS.slice(3).flat();
const BROWSER = ["components", "lib/client", "app/_static"];

/** @param {string[]} folders */
const under = (folders) => `^(${folders.join("|")})/`;

/** @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: [
    ...LAYERS.slice(1).map((layer, index) => ({
      name: "imports-point-down",
      from: { path: under(layer) },
      to: { path: under(LAYERS.slice(0, index + 1).flat()) },
    })),
    { name: "no-cycles", from: {}, to: { circular: true } },
    { name: "imports-resolve", from: {}, to: { couldNotResolve: true } },
    {
      name: "only-the-server-touches-the-store",
      from: { pathNot: "^lib/server/" },
      to: { path: "@prisma/|@libsql/|^lib/server/store/generated/" },
    },
    {
      name: "browser-code-stays-off-the-server",
      from: { path: under(BROWSER) },
      to: { path: "^lib/server/" },
    },
    {
      name: "only-pages-know-next",
      from: { path: under([...BROWSER, ...PURE]) },
      to: { path: "(^|node_modules/)next(/|$)" },
    },
    {
      name: "pure-and-browser-code-need-no-node",
      from: { path: under([...BROWSER, ...PURE]) },
      to: { dependencyTypes: ["core"] },
    },
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: {
    parser: "swc",
    doNotFollow: { path: "node_modules|/generated/" },
    exclude: { path: ["\\.test\\.tsx?$", "^lib/.*(testing|fixtures)/"] },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "node", "default", "types"],
    },
  },
};
