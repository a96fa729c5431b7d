import { test as base } from "vitest";
import { App } from "./app.ts";

/** Gives each test the built product with an empty store. Needs `npm run build`. */
export const test = base.extend<{ app: App }>({
  // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from the pattern.
  app: async ({}, use) => {
    const app = new App();
    await use(app);
    await app.dispose();
  },
});
