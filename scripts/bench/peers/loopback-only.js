// Loaded into promptfoo, which listens on every address and reports even that telemetry is off.
import dns from "node:dns";
import { Server } from "node:net";

const { listen } = Server.prototype;
Object.assign(Server.prototype, {
  /** @param {unknown} port @param {unknown[]} rest */
  listen(port, ...rest) {
    const callbacks = rest.filter((given) => typeof given === "function");
    return Reflect.apply(listen, this, [port, "127.0.0.1", ...callbacks]);
  },
});

const { lookup } = dns;
Object.assign(dns, {
  /** @param {string} host @param {unknown[]} rest */
  lookup(host, ...rest) {
    if (["localhost", "127.0.0.1"].includes(host))
      return Reflect.apply(lookup, dns, [host, ...rest]);
    const done = /** @type {(error: Error) => void} */ (rest.at(-1));
    process.nextTick(done, new Error(`The benchmark keeps promptfoo away from ${host}.`));
  },
});
