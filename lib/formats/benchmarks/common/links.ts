import { createHash } from "node:crypto";
import { FAMILY_COLUMN, LINK_COLUMN, type Metadata } from "#lib/schema/item.ts";

/** Numbering and line breaks make no difference. */
function fingerprint(text: string): string {
  const letters = text.replace(/^[ \t]*\d+ /gm, "").replace(/[^\p{L}\p{N}]+/gu, "");
  return createHash("sha256").update(letters).digest("hex").slice(0, 12);
}

export function linkByStory(story: string): Metadata {
  return { [LINK_COLUMN]: fingerprint(story) };
}

/** Names a family of stories after the words that all of them share. */
export function familyBy(sharedWords: string): Metadata {
  return { [FAMILY_COLUMN]: fingerprint(sharedWords) };
}
