import { buildIfStale, installIfMissing } from "./set-up.js";

installIfMissing();
buildIfStale();

// In this same process, so that stopping `npm start` stops the server.
process.argv.splice(2, 0, "serve");
await import("./tomscope.js");
