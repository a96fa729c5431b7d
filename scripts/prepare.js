// npm runs this before it packs or links the checkout, and when it installs from a git URL.
import { buildIfStale, installIfMissing } from "./set-up.js";

installIfMissing();
buildIfStale();
