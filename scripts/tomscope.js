#!/usr/bin/env node
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./environment.js";

const cli = path.join(ROOT, "dist", "cli.js");
if (!existsSync(cli)) {
  console.error(`tomscope is not built yet. Run "npm ci && npm run build" in ${ROOT}.`);
  process.exit(1);
}
Object.assign(process.env, { NODE_ENV: process.env.TOMSCOPE_DEV ? "development" : "production" });
await import(pathToFileURL(cli).href);
