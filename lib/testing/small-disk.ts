import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { type App, kill } from "./app.ts";

const BYTES = 60_000_000;
const OWN_MOUNTS = ["--map-root-user", "--mount"];
const MOUNT = `mount -t tmpfs -o size=${BYTES} none "$0"`;

export const canMount =
  spawnSync("unshare", [...OWN_MOUNTS, "sh", "-c", MOUNT, tmpdir()]).status === 0;

/** Puts the app's data folder on a small disk, which only the app's commands can see. */
export async function onSmallDisk(app: App) {
  mkdirSync(app.data);
  const holder = spawn("unshare", [...OWN_MOUNTS, "sh", "-c", `${MOUNT} && echo && cat`, app.data]);
  await once(holder.stdout, "data");
  const enter = ["--user", "--mount", "--preserve-credentials", `--wd=${app.folder}`];
  app.command = ["nsenter", `--target=${holder.pid}`, ...enter, ...app.command];

  const folder = `/proc/${holder.pid}/root${app.data}`;
  return {
    /** The data folder, as this process can reach it. */
    folder,
    fill() {
      try {
        writeFileSync(`${folder}/ballast`, Buffer.alloc(BYTES));
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      }
    },
    free: () => rmSync(`${folder}/ballast`),
    remove: () => kill(holder),
  };
}
