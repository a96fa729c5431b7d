import { buildIfStale, installIfMissing, runNode } from "./set-up.js";

const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";

installIfMissing();
buildIfStale();
runNode(["--import", "tsx", "scripts/test-model.ts"]);

const { findBrowser } = await import("./find-browser.js");
if (!findBrowser()) runNode([PLAYWRIGHT, "install", "chromium", "--only-shell"]);

runNode(["node_modules/vitest/vitest.mjs", "run"]);
runNode([PLAYWRIGHT, "test"]);
