import { buildIfStale, installIfMissing, runNode } from "./set-up.js";

installIfMissing();
const { requireBrowser } = await import("./require-browser.js");
await requireBrowser();
buildIfStale();
runNode(["--import", "tsx", "scripts/test-model.ts"]);

runNode(["node_modules/vitest/vitest.mjs", "run"]);
runNode(["node_modules/@playwright/test/cli.js", "test"]);
