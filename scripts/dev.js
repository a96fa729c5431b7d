// Pages and routes reload as they change. Jobs and the command line need a restart.
import { installIfMissing } from "./set-up.js";

installIfMissing();
const { bundleNodeEntries, generateClient } = await import("./build-steps.js");
generateClient();
await bundleNodeEntries();
const { bundleRuntime, bundleViewer } = await import("./browser-bundles.js");
await Promise.all([bundleViewer(), bundleRuntime()]);

process.env.TOMSCOPE_DEV = "1";
process.argv.splice(2, 0, "serve");
await import("./tomscope.js");
