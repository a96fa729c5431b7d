import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { bundleRuntime, bundleViewer } from "./browser-bundles.js";
import { bundleNodeEntries, generateClient } from "./build-steps.js";
import { BUILD_STAMP, runNode, sourceHash } from "./set-up.js";

const builtFrom = sourceHash();
rmSync(path.dirname(BUILD_STAMP), { recursive: true, force: true });

generateClient();
await bundleNodeEntries();
await bundleViewer();
await bundleRuntime();
// Turbopack's output refers to packages by symbolic links, which a packed copy would lose.
runNode(["node_modules/next/dist/bin/next", "build", "--webpack"], { NODE_ENV: "production" });

writeFileSync(BUILD_STAMP, builtFrom);
