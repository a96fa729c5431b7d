import { readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** By path in the source repository, led by the repository and its commit. */
export type MirrorFiles = Map<string, string | Uint8Array>;

export const RUNS_ROOT = "zhebushipinyin/Tom-RL/463b2d5ffd5d25061829459217b93634a336cb94/eval_tom";

export function fixtureText(name: string): string {
  const fixtures = fileURLToPath(new URL("../../../formats/fixtures", import.meta.url));
  return readFileSync(path.join(fixtures, name), "utf8");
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
