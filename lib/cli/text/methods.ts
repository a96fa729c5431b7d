import type { Difference, Rate } from "#lib/schema/rate.ts";
import {
  ARMS,
  type MethodResults,
  type TestResults,
} from "#lib/schema/training/method-comparison.ts";

type Line = string[];

const points = (share: number): string => (100 * share).toFixed(0);
const signed = (text: string): string => (Number(text) > 0 ? `+${text}` : String(Number(text)));

function share({ value }: Rate): string {
  return value === null ? "—" : points(value);
}

function change({ value, interval }: Difference, format = points): string {
  if (value === null) return "—";
  const ends = interval && [interval.low, interval.high].map((end) => signed(format(end)));
  return `${signed(format(value))}${ends ? ` (${ends.join(" to ")})` : ""}`;
}

/** In Markdown, so that it can be pasted into notes. */
function table(title: string, lines: Line[]): string {
  const [heading = []] = lines;
  const widths = heading.map((_, at) => Math.max(...lines.map((line) => line[at]?.length ?? 0)));
  const rule = widths.map((width) => "-".repeat(width));
  const drawn = lines
    .toSpliced(1, 0, rule)
    .map((line) => `| ${line.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" | ")} |`);
  return [title, "", ...drawn].join("\n");
}

function validationTable({ trained }: MethodResults): string {
  const reward = (value: number): string => value.toFixed(3);
  const lines = trained.map(({ arm, training, validation, collapse }) => [
    ARMS[arm].title,
    `${training.step} of ${training.settings.steps}`,
    validation?.rise.base?.toFixed(3) ?? "—",
    validation?.step ? change(validation.rise, reward) : "—",
    String(validation?.traces ?? 0),
    collapse ? `from step ${collapse.step}` : "no",
    (training.seconds / 60).toFixed(0),
  ]);
  const heading = ["Arm", "Steps", "Reward at start", "Rise", "n", "Collapse", "Minutes"];
  return table("Validation, with 95% intervals", [heading, ...lines]);
}

/** A column for each test set, and a line for each name that any of them gives. */
function bySet(title: string, results: TestResults[], cells: (set: TestResults) => Line[]): string {
  const columns = results.map((set) => new Map(cells(set).map(([name, cell]) => [name, cell])));
  const names = new Set(columns.flatMap((column) => [...column.keys()]));
  const heading = results.map((set) => (set.isGenerated ? "Generated" : set.dataset.name));
  const lines = Array.from(names, (name = "") => [
    name,
    ...columns.map((one) => one.get(name) ?? "—"),
  ]);
  return table(title, [["", ...heading], ...lines]);
}

export function describeMethods(comparison: MethodResults): string {
  const { id, results, testSeconds } = comparison;
  const ofArms = (title: string, measure: "accuracy" | "format"): string =>
    bySet(title, results, ({ arms }) =>
      arms.map((one) => [ARMS[one.arm].title, share(one[measure])]),
    );
  const ofContrasts = (title: string, measure: "accuracy" | "format" | "answers"): string =>
    bySet(title, results, ({ contrasts }) =>
      contrasts.map((one) => [
        `${ARMS[one.arm].title} − ${ARMS[one.base].title}`,
        change(one[measure]),
      ]),
    );
  const gains = [
    ofContrasts("Gains in accuracy, points, paired by question", "accuracy"),
    ofContrasts("Gains in form", "format"),
    ofContrasts("Gains in answers, where both arms kept the form", "answers"),
  ];
  const tests = [
    ofArms("Accuracy, %", "accuracy"),
    ofArms("Outputs in the right form, %", "format"),
    ...(results.some(({ contrasts }) => contrasts.length > 0) ? gains : []),
    `Testing took ${(testSeconds / 60).toFixed(0)} min.`,
  ];
  return [
    `comparison ${id}  In the app: /training/comparisons/${id}`,
    validationTable(comparison),
    ...(results.length > 0 ? tests : []),
  ].join("\n\n");
}
