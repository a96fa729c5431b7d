import type { RuleSetContent } from "#lib/schema/rules/rule-set.ts";

const NAME_MARK = "# ";

export function rulesInLines(text: string): string[] {
  return text.split(/[\r\n]/).flatMap((line) => line.trim() || []);
}

function oneLine(text: string): string {
  return rulesInLines(text).join(" ");
}

export function rulesAsLines(rules: string[]): string {
  return rules.map(oneLine).join("\n");
}

/** The name as a heading, then a rule a line: a file that can also be pasted into a prompt. */
export function writeSetFile({ name, rules }: RuleSetContent): string {
  return `${NAME_MARK}${oneLine(name)}\n${rulesAsLines(rules)}\n`;
}

export function readSetFile(text: string, fileName: string): RuleSetContent {
  const lines = rulesInLines(text);
  const [first = "", ...rest] = lines;
  if (first.startsWith(NAME_MARK)) return { name: first.slice(NAME_MARK.length), rules: rest };
  return { name: fileName.replace(/\.\w+$/, ""), rules: lines };
}
