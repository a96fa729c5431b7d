import { readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { findPublication } from "../catalogue.ts";

/** By `owner/repository/commit/path`. */
export type MirrorFiles = Map<string, string | Uint8Array>;

export function fixtureText(name: string): string {
  return readFileSync(new URL(`../../../formats/fixtures/${name}`, import.meta.url), "utf8");
}

export function keyOf(id: string, path: string): string {
  const { repository, commit } = findPublication(id);
  return `${repository}/${commit}/${path}`;
}

/** The fixture under the name of each of the runs. Line breaks at its end make each a new file. */
export function runFixtures(id: string): MirrorFiles {
  const content = fixtureText("tom-rl-checkpoint.csv");
  return new Map(
    findPublication(id).parts.map(({ path }, index) => [
      keyOf(id, path),
      content + "\n".repeat(index),
    ]),
  );
}

/** Serves files as GitHub's host of raw files does, and notes what was asked for. */
export function mirrorOf(files: MirrorFiles, requests: string[] = []): RequestListener {
  return (request, response) => {
    const wanted = decodeURIComponent(request.url ?? "").slice(1);
    requests.push(wanted);
    const content = files.get(wanted);
    response.statusCode = content === undefined ? 404 : 200;
    response.end(content ?? "404: Not Found");
  };
}
