import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "..");

// Before any library loads, and inherited by every child process.
Object.assign(process.env, {
  TOMSCOPE_APP_ROOT: ROOT,
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  ORT_DISABLE_TELEMETRY: "1",
});
