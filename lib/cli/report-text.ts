import { facetValueTitle } from "#lib/query/facet-titles.ts";
import type { RunChecks, Scores, ShortcutScore } from "#lib/schema/checks.ts";
import type { Comparison } from "#lib/schema/comparison.ts";
import type { DatasetDetail } from "#lib/schema/dataset.ts";
import type { Difference, Rate } from "#lib/schema/rate.ts";
import type { Run } from "#lib/schema/run.ts";
import { count } from "./terminal.ts";

type Line = [name: string, value: string];

const NAME_WIDTH = 34;

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function rate({ hits, n, value, interval }: Rate): string {
  if (value === null) return "none to count";
  const range = interval ? `, ${percent(interval.low)} to ${percent(interval.high)}` : "";
  return `${percent(value)} (${hits} of ${n}${range})`;
}

function difference({ value, interval, n }: Difference): string {
  if (value === null) return "none to count";
  const points = (share: number): string => `${share < 0 ? "" : "+"}${(100 * share).toFixed(1)}`;
  const range = interval ? `, ${points(interval.low)} to ${points(interval.high)}` : "";
  return `${points(value)} points (${count(n, "item")}${range})`;
}

function section(heading: string, lines: Line[]): string {
  return [heading, ...lines.map(([name, value]) => `  ${name.padEnd(NAME_WIDTH)} ${value}`)].join(
    "\n",
  );
}

function shortcutLine({ name, accuracy }: ShortcutScore): Line {
  return [`Shortcut ${name}`, rate(accuracy)];
}

export function describeDataset({
  id,
  name,
  items,
  stories,
  audit,
  ...rest
}: DatasetDetail): string {
  const lines: Line[] = [
    ["Licence", rest.licence ?? "unknown"],
    ["Training; republishing", `${rest.training}; ${rest.republishing}`],
    ...rest.overlaps.map(
      (other): Line => ["Shares stories with", `${other.name} (${other.stories})`],
    ),
  ];
  if (audit) {
    lines.push(
      ["Answered by the engine", rate(audit.derived)],
      [
        "Convention",
        audit.conventions.map((used) => `${used.name} ${used.items}`).join(", ") || "none",
      ],
      ["Gold that it contradicts", rate(audit.contradicted)],
      ...audit.shortcuts.map(shortcutLine),
      ["Every shortcut fails", rate(audit.allFail)],
    );
  }
  const size = `${count(items, "item")}, ${count(stories, "story", "stories")}`;
  return section(`dataset ${id}  ${name}, ${size}`, lines);
}

function scoreLines(name: string, { accuracy, genuine }: Scores): Line[] {
  return [
    [`${name}: right`, rate(accuracy)],
    [`${name}: genuine`, rate(genuine)],
  ];
}

function checkLines(checks: RunChecks): Line[] {
  const [best] = checks.shortcuts;
  const explaining = checks.shortcuts.find(({ name }) => name === checks.bestExplanation);
  const verdicts = Object.entries(checks.verdicts)
    .filter(([, traces]) => traces > 0)
    .map(([verdict, traces]) => `${facetValueTitle("verdict", verdict).toLowerCase()} ${traces}`);
  const lines: Line[] = [
    ...scoreLines("Belief questions", checks.belief),
    ["Belief questions: shortcut", rate(checks.shortcutShare)],
    ["Belief questions: judged", rate(checks.coverage.judged)],
    ["Verdicts", verdicts.join(", ")],
    ...checks.byOrder.map(({ order, accuracy, bestShortcut }): Line => {
      const beside = bestShortcut ? `; ${bestShortcut.name} ${rate(bestShortcut.accuracy)}` : "";
      return [`Depth ${order}`, rate(accuracy) + beside];
    }),
  ];
  if (best) {
    lines.push(...scoreLines(`${best.name} fails`, best.whereItFails));
    lines.push(...scoreLines("Every shortcut fails", checks.whereAllFail));
  }
  if (explaining) {
    lines.push([`Answers as ${explaining.name}`, rate(explaining.explains)]);
    lines.push(["The same, of its wrong answers", rate(explaining.explainsWrong)]);
  }
  if (checks.gold.contradicted > 0) {
    lines.push(["Right by published gold", rate(checks.gold.published)]);
    lines.push(["Right by the engine", rate(checks.gold.derived)]);
  }
  return lines;
}

export function describeRun({ id, name, summary }: Pick<Run, "id" | "name" | "summary">): string {
  return section(`run ${id}  ${name}, ${count(summary.traces, "trace")}`, [
    ["Right", rate(summary.accuracy)],
    ["No answer", String(summary.outcomes["no-answer"])],
    ...(summary.checks ? checkLines(summary.checks) : []),
  ]);
}

export function describeComparison({ runs, pairs }: Comparison): string {
  const sections = pairs.map((pair, index) =>
    section(`${runs[index + 1]?.name} against ${runs[0]?.name}`, [
      [
        "Matched items",
        `${pair.matched}; only here ${pair.onlyInRun}, only there ${pair.onlyInBase}`,
      ],
      ["Gold differs on", count(pair.goldDiffers, "item")],
      ["Better; worse", `${pair.gained}; ${pair.lost}`],
      ["Accuracy", difference(pair.accuracy)],
      ["Genuine share", difference(pair.genuine)],
      ["McNemar's exact p", pair.mcnemar?.toPrecision(2) ?? "needs one outcome a story"],
    ]),
  );
  return sections.join("\n\n");
}
