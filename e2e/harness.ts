import { test as base } from "@playwright/test";
import { App } from "#lib/testing/app.ts";

export { expect } from "@playwright/test";

/** Each test gets an empty store. It starts the server itself, with `app.serve()`. */
export const test = base.extend<{ app: App }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
  app: async ({}, use) => {
    const app = new App();
    await use(app);
    await app.dispose();
  },
});
