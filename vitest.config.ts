import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{app,components,lib,scripts}/**/*.test.{ts,tsx}"],
    // By default one core is left free, which on two cores is half of them.
    maxWorkers: "100%",
    // Generous, because real models and child processes share the cores with other tests.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    env: { ORT_DISABLE_TELEMETRY: "1" },
  },
});
