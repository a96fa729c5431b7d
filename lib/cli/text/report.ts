import { isFakingIt } from "#lib/query/figures/faking.ts";
import { facetValueTitle } from "#lib/query/traces/facet-titles.ts";
import type {
  DatasetAudit,
  GivenCounts,
  RunChecks,
  Scores,
  ShortcutScore,
} from "#lib/schema/checks.ts";
import type { Comparison } from "#lib/schema/comparison.ts";
import type { DatasetDetail } from "#lib/schema/dataset.ts";
import type { Difference, Rate } from "#lib/schema/rate.ts";
import type { RunSummary } from "#lib/schema/run.ts";
import { countOf, percentInTenths } from "#lib/text/wording.ts";

export type Line = [name: string, value: string];

const NAME_WIDTH = 34;

export function rate({ hits, n, value, interval }: Rate): string {
  if (value === null) return "none to count";
  const range = interval
    ? `, ${percentInTenths(interval.low)} to ${percentInTenths(interval.high)}`
    : "";
  return `${percentInTenths(value)} (${hits} of ${n}${range})`;
}

export function difference({ value, interval, n }: Difference): string {
  if (value === null) return "none to count";
  const points = (share: number): string => `${share < 0 ? "" : "+"}${(100 * share).toFixed(1)}`;
  const range = interval ? `, ${points(interval.low)} to ${points(interval.high)}` : "";
  return `${points(value)} points (${countOf(n, "item")}${range})`;
}

export function section(heading: string, lines: Line[]): string {
  return [heading, ...lines.map(([name, value]) => `  ${name.padEnd(NAME_WIDTH)} ${value}`)].join(
    "\n",
  );
}

function shortcutLine({ name, accuracy }: ShortcutScore): Line {
  return [`Shortcut ${name}`, rate(accuracy)];
}

function givenLines({ model, disputed, edited }: GivenCounts): Line[] {
  const given = `${model} on model-proposed events (${disputed} at odds with gold), ${edited} on edited ones`;
  return model + edited > 0 ? [["Questions with given events", given]] : [];
}

export function auditLines(audit: DatasetAudit): Line[] {
  const conventions = audit.conventions.map(({ name, items }) => `${name} ${items}`);
  return [
    ["Answered by the engine", rate(audit.derived)],
    ...givenLines(audit.given),
    ["Convention", conventions.join(", ") || "none"],
    ["Gold that it contradicts", rate(audit.contradicted)],
    ...audit.shortcuts.map(shortcutLine),
    ["Every shortcut fails", rate(audit.allFail)],
  ];
}

export function describeDataset(dataset: DatasetDetail): string {
  const { id, name, items, stories, overlaps, audit } = dataset;
  const size = `${countOf(items, "item")}, ${countOf(stories, "story", "stories")}`;
  return section(`dataset ${id}  ${name}, ${size}`, [
    ["Licence", dataset.licence ?? "unknown"],
    ["Training on it", dataset.training],
    ["Republishing it", dataset.republishing],
    ...overlaps.map((other): Line => ["Shares stories with", `${other.name} (${other.stories})`]),
    ...(audit ? auditLines(audit) : []),
  ]);
}

function scoreLines(name: string, scores: Scores): Line[] {
  const { accuracy, genuine, contradicted, byEngine } = scores;
  const regraded = `; gold is contradicted in ${contradicted}, by the engine ${rate(byEngine)}`;
  return [
    [`${name}: right`, rate(accuracy) + (contradicted > 0 ? regraded : "")],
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
    ...givenLines(checks.coverage.given),
    ...scoreLines("Belief questions", checks.belief),
    ["Belief questions: shortcut", rate(checks.shortcutShare)],
    ["Belief questions: judged", rate(checks.coverage.judged)],
    ["Verdicts", verdicts.join(", ")],
    ...checks.byOrder.map(({ order, accuracy, bestShortcut }): Line => {
      const beside = bestShortcut ? `; ${bestShortcut.name} ${rate(bestShortcut.accuracy)}` : "";
      return [`Depth ${order}`, rate(accuracy) + beside];
    }),
  ];
  if (isFakingIt(checks)) lines.unshift(["Finding", "right without tracking beliefs"]);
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

export function describeRun(title: string, summary: RunSummary, more: Line[] = []): string {
  return section(`run ${title}, ${countOf(summary.traces, "trace")}`, [
    ["Right", rate(summary.accuracy)],
    ["No answer", String(summary.outcomes["no-answer"])],
    ...(summary.checks ? checkLines(summary.checks) : []),
    ...more,
  ]);
}

export function describeComparison({ runs, pairs }: Comparison): string {
  const sections = pairs.map((pair, index) =>
    section(`${runs[index + 1]?.name} against ${runs[0]?.name}`, [
      [
        "Matched items",
        `${pair.matched}; only here ${pair.onlyInRun}, only there ${pair.onlyInBase}`,
      ],
      ["Gold differs on", countOf(pair.goldDiffers, "item")],
      ["Better; worse", `${pair.gained}; ${pair.lost}`],
      ["Accuracy", difference(pair.accuracy)],
      ["Accuracy on belief questions", difference(pair.beliefAccuracy)],
      ["Genuine share", difference(pair.genuine)],
      [
        "McNemar's exact p",
        pair.mcnemar?.toPrecision(2) ?? "not given, as it needs exactly one answer to each story",
      ],
    ]),
  );
  return sections.join("\n\n");
}
