import {
  describeChecker,
  describeContent,
  type Preview,
  type PreviewRecord,
} from "#lib/schema/files/preview.ts";
import { listSome } from "../options/given-files.ts";

const LABEL_WIDTH = 10;
const MAX_EXCERPT_LENGTH = 100;

function excerpt(text: string | null | undefined): string | null {
  if (!text) return null;
  const characters = [...text.replace(/\s+/g, " ")];
  const ending = characters.length > MAX_EXCERPT_LENGTH ? "…" : "";
  return characters.slice(0, MAX_EXCERPT_LENGTH).join("") + ending;
}

export function describePreview(name: string, preview: Preview, first?: PreviewRecord): string {
  const { formatName, datasets, runs, companions, checker, alreadyStored } = preview;
  const runNames = runs.map(({ name, model }) =>
    model === null || model === name ? name : `${name} (${model})`,
  );
  const lines: [label: string, text: string | null][] = [
    ["with", listSome(companions)],
    ["runs", listSome(runNames)],
    ...datasets.map(({ name, credit, licence }): [string, string] => [
      "dataset",
      [name, credit, licence].filter(Boolean).join("; "),
    ]),
    ["checker", checker.tried > 0 ? describeChecker(preview) : null],
    ["story", excerpt(first?.story)],
    ["question", excerpt(first?.question)],
    ["answer", excerpt(first?.answer)],
    ["output", excerpt(first?.output)],
  ];
  return [
    `${name}: ${formatName}. ${describeContent(preview)}.${alreadyStored ? " Already imported." : ""}`,
    ...lines.flatMap(([label, text]) => (text ? `  ${label.padEnd(LABEL_WIDTH)}${text}` : [])),
  ].join("\n");
}
