import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "./program.ts";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const CODE_BLOCK = /^```.*?^```/gms;

const read = (page: string) => readFileSync(page, "utf8");
const proseOf = (page: string) => read(page).replace(CODE_BLOCK, "");
const findAll = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, it]) => it);

/** As GitHub makes them from headings. */
function anchorsOf(page: string): string[] {
  return findAll(proseOf(page), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function resolves(link: string, page: string): boolean {
  const [file, anchor] = link.split("#");
  const target = file ? path.join(path.dirname(page), file) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

/** What follows `tomscope` in the page's code blocks, up to a comment, a pipe or a redirection. */
function commandLinesOf(page: string): string[] {
  const code = (read(page).match(CODE_BLOCK) ?? []).join("\n").replaceAll("\\\n", " ");
  return findAll(code, /(?:^| )tomscope ([\w-][^#|>\n]*)/gm);
}

/** What the command line would not accept. Parsing throws on a value that an option refuses. */
function unknownWordsIn(line: string): string[] {
  const [name, ...args] = findAll(line, /("[^"]*"|\S+)/g);
  const command = createProgram().commands.find((one) => one.name() === name);
  if (!command) return [name];
  return command.option("--data <dir>").parseOptions(args).unknown;
}

test.each(PAGES)("every link in %s leads to a file and a heading that exist", (page) => {
  const links = findAll(proseOf(page), /\]\((?!https?:)([^)]+)\)/g);
  expect(links).not.toEqual([]);
  expect(links.filter((link) => !resolves(link, page))).toEqual([]);
});

test("every source file and folder that the manual names exists", () => {
  const named = findAll(PAGES.map(read).join("\n"), /`((?:app|components|lib|prisma)\/[^` ]+)`/g);
  expect(named).not.toEqual([]);
  expect(named.filter((file) => !existsSync(file))).toEqual([]);
});

test("the manual lists every command, and no other", () => {
  const listed = findAll(read("docs/api-and-cli.md"), /^\| \[`([\w-]+)`\]/gm);
  const names = createProgram().commands.map((command) => command.name());
  expect(listed.toSorted()).toEqual(names.toSorted());
});

test("the manual's examples use only real commands and flags", () => {
  const lines = PAGES.flatMap(commandLinesOf);
  expect(lines).not.toEqual([]);
  expect(lines.filter((line) => unknownWordsIn(line).length > 0)).toEqual([]);
});
