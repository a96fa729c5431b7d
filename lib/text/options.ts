export type QuestionParts = { bare: string; options: string[] | null };

export const OPTION_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const LEAD_IN_WORDS = [
  "(?:please )?(?:choose|select|pick)(?: one)?(?: (?:of|from))?(?: the following| these)?(?: options)?",
  "(?:answer |possible )?(?:options|choices)(?: are)?",
  "选项",
].join("|");
const LEAD_IN_AT_END = new RegExp(`(?<![a-z] ?)(?:${LEAD_IN_WORDS})[:：]?$`, "i");
const LEAD_IN = new RegExp(String.raw`(?<=[?？.\n]\s{0,4})(?:${LEAD_IN_WORDS})[:：]`, "i");
const BRACKETED_AT_END = /[([（]([^()[\]（）]{1,2000})[)\]）][.?]?$/;
const LETTER_LABEL = /(?<=^|[\s,;?？，；])(?:[(（]([A-Za-z])[)）]|([A-Z])[.):．、：]|([a-z])\))/g;
const YES_OR_NO = /(?<=[?.]) (?:please )?answer (?:with )?"?yes"? or "?no"?\.?$/i;
const SEPARATORS = [/[/|]/, /[;；]/, /[,，、](?: or )?| or /];

/** A question apart from the options that a prompt appended to it. */
export function splitQuestion(question: string): QuestionParts {
  const text = question.trim();
  const parts = lettered(text) ?? bracketed(text) ?? introduced(text) ?? yesOrNo(text);
  const bare = parts?.bare.trim().replace(LEAD_IN_AT_END, "").trim();
  return parts && bare ? { bare, options: parts.options } : { bare: text, options: null };
}

function lettered(text: string): QuestionParts | null {
  let labels: RegExpExecArray[] = [];
  for (const label of text.matchAll(LETTER_LABEL)) {
    const position = letterPosition(label[1] ?? label[2] ?? label[3] ?? "");
    if (position === labels.length) labels.push(label);
    else if (position === 0 && labels.length === 1) labels = [label];
  }
  const options = labels.map((label, index) =>
    text
      .slice(label.index + label[0].length, labels[index + 1]?.index)
      .trim()
      .replace(/(?:,? or|[,;，；])$/, ""),
  );
  if (options.length < 2 || options.includes("")) return null;
  return { bare: text.slice(0, labels[0]?.index), options };
}

function bracketed(text: string): QuestionParts | null {
  const match = BRACKETED_AT_END.exec(text);
  if (!match) return null;
  const bare = text.slice(0, match.index).trim();
  const list = match[1] ?? "";
  // "(Sally, not Anne)" before the question mark is part of the question.
  const isAppended = /[?？:：.]$/.test(bare) || /[/|]/.test(list);
  const options = isAppended ? splitList(list) : null;
  return options && { bare, options };
}

function introduced(text: string): QuestionParts | null {
  const match = LEAD_IN.exec(text);
  if (!match) return null;
  const options = splitList(text.slice(match.index + match[0].length).replace(/\.$/, ""));
  return options && { bare: text.slice(0, match.index), options };
}

function yesOrNo(text: string): QuestionParts | null {
  const match = YES_OR_NO.exec(text);
  return match && { bare: text.slice(0, match.index), options: ["yes", "no"] };
}

function splitList(list: string): string[] | null {
  const separator = [/\n/, ...SEPARATORS].find((pattern) => pattern.test(list.trim()));
  if (!separator) return null;
  const options = list
    .split(separator)
    .map((option) => option.trim().replace(/^(?:- |["'])|["']$/g, ""))
    .filter(Boolean);
  return options.length > 1 ? options : null;
}

/** 0 for A, 1 for B, and so on. */
export function letterPosition(letter: string): number {
  return letter.toUpperCase().charCodeAt(0) - "A".charCodeAt(0);
}
