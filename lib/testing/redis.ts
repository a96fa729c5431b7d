import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { kill } from "./app.ts";

const SERVER = ["redis-server", "valkey-server"].find(
  (name) => spawnSync(name, ["--version"]).status === 0,
);

/** Tests of workers skip where this is false. */
export const hasRedis = SERVER !== undefined;

if (!hasRedis && process.env.CI) throw new Error("CI must test with a real Redis or Valkey.");

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A Redis of its own, on loopback. It saves nothing, so a restart loses all that it held. */
export async function startRedis(...settings: string[]) {
  const port = await freePort();
  let server: ChildProcess;

  async function start(): Promise<void> {
    const place = ["--port", String(port), "--bind", "127.0.0.1"];
    server = spawn(SERVER ?? "", [...place, "--save", "", ...settings]);
    await new Promise((resolve, reject) => {
      server.stdout?.on("data", (text) => /Ready to accept/.test(text) && resolve(null));
      server.once("exit", () => reject(new Error("Redis did not start.")));
    });
  }

  await start();
  return { url: `redis://127.0.0.1:${port}`, start, stop: () => kill(server) };
}
