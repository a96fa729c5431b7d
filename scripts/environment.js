import path from "node:path";

const OLDEST_NODE = "20.19";

if (process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0) {
  console.error(`tomscope needs Node ${OLDEST_NODE} or later, and this is ${process.version}.`);
  process.exit(1);
}

export const ROOT = path.resolve(import.meta.dirname, "..");

// Before any library loads, and inherited by every child process.
Object.assign(process.env, {
  TOMSCOPE_APP_ROOT: ROOT,
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  ORT_DISABLE_TELEMETRY: "1",
});
