import { existsSync } from "node:fs";
import path from "node:path";

// The headless shell is Playwright's own default, and opens a page faster.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** @returns {string | undefined} TOMSCOPE_BROWSER, else a Chromium on the PATH. */
export function findBrowser() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.TOMSCOPE_BROWSER || candidates.find((file) => existsSync(file));
}
