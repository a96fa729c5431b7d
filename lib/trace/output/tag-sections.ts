import type { Range } from "#lib/text/range.ts";
import { type Section, type SectionKind, sectionNamed } from "./section.ts";

/** `break` ends a piece of text and leaves the section as it is. */
type Tag = Range & { kind: SectionKind; role: "open" | "close" | "break" };

const XML_TAG = String.raw`< ?(?<slash>/)? ?(?<name>[a-z][a-z_ -]{0,24}?)(?: ?\d{1,4}| \w{1,12}="[^"<>]{0,40}")? ?>`;
const BRACKET_TAG = String.raw`\[(?<bracketSlash>/)?(?<bracketName>think|rules|answer)\]`;
const CHANNEL = String.raw`(?:<\|start\|>assistant)?<\|channel\|>(?<channel>[a-z]{1,12})<\|message\|>`;
// Decoding gpt-oss without its special tokens leaves the channel names fused to the text.
const FUSED_CHANNEL = "assistant(?<fused>final|analysis|commentary)";
const PAIRED_TOKEN = String.raw`<\|(?<edge>begin|start|end)_(?:of_)?(?<paired>[a-z]{1,12})\|>`;
// Small models often leave out a tag's last characters.
const BROKEN_CLOSE = "</(?<brokenName>[a-z_]{1,24})";
const BROKEN_OPEN = String.raw`<(?<brokenOpen>think|rules|answer)\b`;
const SPECIAL_TOKEN = String.raw`<[|｜][\w▁]{1,30}[|｜]>|</s>|<(?:eos|pad|end_of_turn)>`;
const TAG = new RegExp(
  [
    CHANNEL,
    FUSED_CHANNEL,
    PAIRED_TOKEN,
    SPECIAL_TOKEN,
    XML_TAG,
    BRACKET_TAG,
    BROKEN_CLOSE,
    BROKEN_OPEN,
  ].join("|"),
  "gi",
);
const FUSED_ANALYSIS = /^analysis(?=[^\sa-z:_])/;
const UNFINISHED_TAG = /<\/?[a-z_]{0,14}$/i;
const ITEM_TAG = /^(?:step|rule|li|p|br|output|response|solution|result)$/i;

/** Cuts an output at its tags and channel names. */
export function tagSections(output: string, prefill: string | null): Section[] {
  const tags = findTags(output);
  const sections: Section[] = [];
  let kind = openAfter(prefill ? findTags(prefill) : []);
  let start = 0;
  const endSection = (end: number, closed: boolean): void => {
    sections.push({ start, end, kind, source: kind === "prose" ? "none" : "tag", closed });
  };
  const seen = new Set<SectionKind>();
  for (const tag of tags) {
    // A first closing tag with no opening tag: the prompt opened the section.
    const wasOpen = tag.role === "close" && kind === "prose" && !seen.has(tag.kind);
    if (wasOpen && (tag.kind !== "answer" || isOneLine(output.slice(start, tag.start)))) {
      kind = tag.kind;
    }
    endSection(tag.start, true);
    seen.add(kind);
    kind = kindAfter(tag, kind);
    start = tag.end;
  }
  const end = Math.max(start, output.trimEnd().length);
  const unfinished = UNFINISHED_TAG.exec(output.slice(Math.max(start, end - 16), end));
  endSection(end - (unfinished?.[0].length ?? 0), kind === "prose");
  return sections;
}

function isOneLine(text: string): boolean {
  return !text.trim().includes("\n");
}

function kindAfter(tag: Tag, current: SectionKind): SectionKind {
  if (tag.role === "break") return current === "prose" ? tag.kind : current;
  return tag.role === "open" ? tag.kind : "prose";
}

function openAfter(tags: Tag[]): SectionKind {
  return tags.reduce<SectionKind>((kind, tag) => kindAfter(tag, kind), "prose");
}

function findTags(text: string): Tag[] {
  const tags: Tag[] = [];
  if (
    FUSED_ANALYSIS.test(text) ||
    (text.startsWith("analysis") && text.includes("assistantfinal"))
  ) {
    tags.push({ start: 0, end: "analysis".length, kind: "reasoning", role: "open" });
  }
  for (const match of text.matchAll(TAG)) {
    const meaning = tagMeaning(match.groups ?? {});
    if (meaning) tags.push({ start: match.index, end: match.index + match[0].length, ...meaning });
  }
  return tags;
}

function tagMeaning(groups: Record<string, string | undefined>): Omit<Tag, keyof Range> | null {
  const channel = groups.channel ?? groups.fused;
  if (channel) return { kind: channel === "final" ? "prose" : "reasoning", role: "open" };
  if (groups.paired) {
    const kind = sectionNamed(groups.paired) ?? "prose";
    return { kind, role: groups.edge?.toLowerCase() === "end" ? "close" : "open" };
  }
  if (groups.brokenName) return { kind: sectionNamed(groups.brokenName) ?? "prose", role: "close" };
  const name = groups.name ?? groups.bracketName ?? groups.brokenOpen;
  if (name === undefined) return { kind: "prose", role: "close" };
  const kind = sectionNamed(name);
  const isClosing = Boolean(groups.slash ?? groups.bracketSlash);
  if (ITEM_TAG.test(name)) return { kind: (isClosing ? null : kind) ?? "prose", role: "break" };
  return kind && { kind, role: isClosing ? "close" : "open" };
}
