import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";

const SECRET_FILE = "secret";
const TOKEN_BYTES = 32;

export function randomToken(): string {
  return randomBytes(TOKEN_BYTES).toString("base64url");
}

/** Tokens are long and random, so a fast hash is enough. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

/** Kept beside the store and not in it, so that a copy of the store lets nobody in. */
export function folderSecret(directory: string): string {
  const file = path.join(directory, SECRET_FILE);
  if (!existsSync(file)) {
    // Renamed into place, so that a crash cannot leave an empty secret.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, randomToken(), { mode: 0o600, flush: true });
    renameSync(draft, file);
  }
  return readFileSync(file, "utf8");
}

type Purpose = "invite" | "share";

/** A link's token. It can be shown again, though it is stored nowhere. */
export function signedId(secret: string, purpose: Purpose, id: string): string {
  const signature = createHmac("sha256", secret).update(`${purpose} ${id}`).digest("base64url");
  return `${id}-${signature}`;
}

/** `null` unless the token was made with this secret. */
export function idSignedIn(secret: string, purpose: Purpose, token: string): string | null {
  const [id = ""] = token.split("-", 1);
  const digest = (text: string): Buffer => Buffer.from(hashToken(text));
  return timingSafeEqual(digest(token), digest(signedId(secret, purpose, id))) ? id : null;
}
