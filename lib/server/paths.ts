import path from "node:path";
import envPaths from "env-paths";

const USER_FOLDERS = envPaths("tomscope", { suffix: "" });

/** The installed package. The launcher names it, since bundled code cannot tell where it lies. */
export function appRoot(): string {
  return process.env.TOMSCOPE_APP_ROOT ?? process.cwd();
}

/** Holds the store. The command line copies `--data` into the variable, for child processes too. */
export function dataDirectory(): string {
  return path.resolve(process.env.TOMSCOPE_DATA || USER_FOLDERS.data);
}

/** Holds what can be fetched again and is shared by all stores: models and Python environments. */
export function cacheDirectory(): string {
  return path.resolve(process.env.TOMSCOPE_CACHE || USER_FOLDERS.cache);
}
