import { spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { ROOT } from "./environment.js";
import { findBrowser } from "./find-browser.js";

const DOWNLOAD = ["node_modules/@playwright/test/cli.js", "install", "chromium", "--only-shell"];

/**
 * @param {string | undefined} executablePath Playwright's own browser, if none is given.
 * @returns {Promise<boolean>}
 */
async function starts(executablePath) {
  const browser = await chromium.launch({ executablePath }).catch(() => null);
  await browser?.close();
  return browser !== null;
}

/**
 * Exits unless a browser starts, rather than let every browser test fail in turn.
 * @returns {Promise<void>}
 */
export async function requireBrowser() {
  const found = findBrowser();
  if (await starts(found)) return;
  if (!found) {
    console.error("Downloading a browser for the tests…");
    spawnSync(process.execPath, DOWNLOAD, { cwd: ROOT, stdio: "ignore" });
    if (await starts(undefined)) return;
  }
  const problem = found ? `${found} does not start` : "none was found or could be downloaded";
  console.error(
    `The tests need a browser, and ${problem}. Install Chromium, or set TOMSCOPE_BROWSER to its path.`,
  );
  process.exit(1);
}
