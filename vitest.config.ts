import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{app,components,lib,scripts}/**/*.test.{ts,tsx}"],
    // Generous, because real models and child processes share the cores with other tests.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    env: { ORT_DISABLE_TELEMETRY: "1" },
  },
});
