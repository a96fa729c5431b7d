import path from "node:path";
import type { Page } from "@playwright/test";
import type { App } from "#lib/testing/app.ts";
import { hostFolder } from "#lib/testing/file-host.ts";

/** Exports a site and opens the page to its host alone. `strays` are the requests that went elsewhere. */
export async function publish(app: App, page: Page, ...flags: string[]) {
  const folder = path.join(app.folder, "site");
  const { code, stderr } = await app.cli("share", "--out", folder, ...flags);
  if (code !== 0) throw new Error(stderr);
  const host = await hostFolder(folder);
  const strays: string[] = [];
  await page.context().route(
    ({ href }) => !href.startsWith(host.url) && !href.startsWith("file:"),
    (route) => {
      strays.push(route.request().url());
      return route.abort();
    },
  );
  return { ...host, folder, strays };
}
