import { TomscopeError } from "#lib/schema/errors.ts";
import type { Publication } from "./catalogue.ts";

export const MIRROR_VARIABLE = "TOMSCOPE_FETCH_MIRROR";
const GITHUB_FILES = "https://raw.githubusercontent.com";

/** The server that stands in for GitHub, if one is set. */
export function mirror(): string | null {
  const setting = process.env[MIRROR_VARIABLE]?.trim();
  if (!setting) return null;
  const url = URL.parse(setting);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new TomscopeError(
      "invalid-request",
      `${MIRROR_VARIABLE} must start with http:// or https://, and hold no user name or password.`,
    );
  }
  return url.origin + url.pathname.replace(/\/$/, "");
}

export function addressOf({ repository, commit }: Publication, path: string): URL {
  const encodedPath = path.split("/").map(encodeURIComponent).join("/");
  return new URL(`${mirror() ?? GITHUB_FILES}/${repository}/${commit}/${encodedPath}`);
}
