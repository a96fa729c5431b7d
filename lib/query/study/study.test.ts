import { describe, expect, test } from "vitest";
import { type LabelRevision, LabelValue, type Mark } from "#lib/schema/label.ts";
import type { StudySelection } from "#lib/schema/study/study-results.ts";
import { Random } from "#lib/stats/random.ts";
import { agreementOn } from "./agreement.ts";
import { type JudgedTrace, settle } from "./judged-trace.ts";
import { runRates, samplingWeights } from "./rates.ts";
import { countLabellers } from "./results.ts";
import { isSelected } from "./selection.ts";
import { matchFirstError, stepLabels } from "./step-labels.ts";

function revision(label: LabelValue | null, more: Partial<LabelRevision> = {}): LabelRevision {
  const blank = { note: null, marks: [], tags: [], seconds: null, parent: null, study: "s" };
  const made = { revisionId: "r", rubricVersion: 1, verdictInView: false, createdAt: "2026-01-01" };
  return { ...blank, ...made, annotator: "owner", purpose: "label", label, ...more };
}

function byPeople(labels: (LabelValue | null)[]): LabelRevision[] {
  return labels.map((label, person) => revision(label, { annotator: `person ${person}` }));
}

function trace(
  id: string,
  labels: (LabelValue | null)[],
  more: Partial<JudgedTrace> = {},
): JudgedTrace {
  const drawn = { run: { id: "run", name: "run" }, kind: "sample", stratum: "all" } as const;
  const checked = { verdict: "genuine", firstError: null } as const;
  return { id, story: id, ...drawn, ...checked, ...settle(byPeople(labels)), ...more };
}

describe("a final label", () => {
  test.each<[(LabelValue | null)[], LabelValue | null, string]>([
    [[null], null, "unlabelled"],
    [["gap", null], "gap", "single"],
    [["gap", "gap"], "gap", "unanimous"],
    [["genuine", "gap", "gap"], "gap", "majority"],
    [["genuine", "gap"], null, "unsettled"],
    [["genuine", "gap", "gap", "unclear"], null, "unsettled"],
  ])("of %j is %s", (labels, finalLabel, standing) => {
    expect(settle(byPeople(labels))).toMatchObject({ finalLabel, standing });
  });

  test("is the last ruling, whoever made it, until that is taken back", () => {
    const ruled = [revision("shortcut", { purpose: "ruling" }), ...byPeople(["gap", "gap"])];
    expect(settle(ruled)).toMatchObject({ finalLabel: "shortcut", standing: "ruling" });
    const later = revision(null, { purpose: "ruling", annotator: "new", createdAt: "2026-02-01" });
    expect(settle([later, ...ruled])).toMatchObject({ finalLabel: "gap", ruling: null });
  });
});

describe("rates", () => {
  const all = [{ key: "all", population: 40, drawn: 4 }];

  test("split an unsettled trace, and leave out doubtful traces and fact questions", () => {
    const traces = [
      trace("a", ["genuine", "genuine"]),
      trace("b", ["shortcut", "mistaken"]),
      trace("c", []),
      trace("d", ["shortcut"], { verdict: "control" }),
      trace("e", ["shortcut"], { kind: "doubtful", stratum: null }),
    ];
    expect(runRates(traces, all)).toMatchObject([
      { shortcut: { value: 0.25, n: 2 }, genuine: { value: 0.5 }, drawn: 3, unsettled: 1 },
    ]);
    expect(Object.fromEntries(samplingWeights(traces, all))).toEqual({ a: 15, b: 15 });
  });

  test("say how much of a run lies in strata that nobody has reached", () => {
    const traces = [trace("a", ["genuine"]), trace("b", [], { stratum: "rest" })];
    const strata = [
      { key: "all", population: 10, drawn: 1 },
      { key: "rest", population: 30, drawn: 1 },
    ];
    expect(runRates(traces, strata)[0]?.covered).toBe(0.25);
  });

  test("do not claim to cover a stratum that gave only other runs' traces", () => {
    const other = { run: { id: "other", name: "other" }, stratum: "verdict=gap" };
    const traces = [
      trace("a", ["genuine"], { stratum: "verdict=genuine" }),
      trace("b", ["gap"], other),
    ];
    const strata = [
      { key: "verdict=genuine", population: 10, drawn: 1 },
      { key: "verdict=gap", population: 30, drawn: 1 },
    ];
    expect(runRates(traces, strata).map(({ covered }) => covered)).toEqual([0.75, 0.25]);
  });

  test("find a known population's rate from a lopsided, half-labelled sample", () => {
    // Shortcuts are 10% of 900 right answers and 80% of 100 wrong ones: 17% in all.
    const strata = [
      { key: "right", population: 900, drawn: 40, shortcuts: 90, labelled: 25 },
      { key: "wrong", population: 100, drawn: 40, shortcuts: 80, labelled: 40 },
    ];
    const random = Random.named("known population");
    const rates = Array.from({ length: 400 }, () => {
      const sample = strata.flatMap(({ key, population, drawn, shortcuts, labelled }) => {
        const places = new Set<number>();
        while (places.size < drawn) places.add(random.between(0, population - 1));
        return [...places].map((place, order) => {
          const label = place < shortcuts ? "shortcut" : "genuine";
          const where = { stratum: key, story: `${key} ${Math.floor(place / 5)}` };
          return trace(`${key} ${place}`, order < labelled ? [label] : [], where);
        });
      });
      return runRates(sample, strata).map(({ shortcut }) => shortcut);
    }).flat();
    const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

    expect(mean(rates.map(({ value }) => value ?? NaN))).toBeCloseTo(0.17, 2);
    expect(mean(rates.map(({ hits, n }) => hits / n))).toBeGreaterThan(0.5);
    const intervals = rates.flatMap(({ interval }) => interval ?? []);
    expect(mean(intervals.map(({ low, high }) => +(low <= 0.17 && 0.17 <= high)))).toBeGreaterThan(
      0.94,
    );
    expect(mean(intervals.map(({ low, high }) => high - low))).toBeLessThan(0.3);
  });
});

test("somebody with no label is not counted among those who labelled", () => {
  expect(countLabellers([{ labels: 8 }, { labels: 0 }, { labels: 4 }])).toBe(2);
});

describe("agreement", () => {
  test("has no interval where people never differ, and no alpha where they used one label", () => {
    const same = ["gap", "genuine", "gap"] as const;
    const traces = same.map((label, id) => trace(String(id), [label, label]));
    expect(agreementOn("sample", traces, 0).alpha).toEqual({ value: 1, interval: null, n: 3 });
    expect(agreementOn("sample", traces.slice(0, 1), 0).alpha.value).toBeNull();
  });

  test("every cell of every matrix opens as many traces as it counts", () => {
    const random = Random.named("cells");
    const traces = Array.from({ length: 80 }, (_, id) => {
      const labels = [0, 1, 2, 3].map(() => random.pick([...LabelValue.options, null, null]));
      return trace(String(id), labels, { verdict: random.pick(["gap", "genuine", "unchecked"]) });
    });
    const opened = (selection: StudySelection) =>
      traces.filter((own) => isSelected(own, selection)).length;
    const { confusion, pairs, checker, alpha } = agreementOn("sample", traces, 0);

    expect(pairs).toHaveLength(6);
    for (const { first, second, ...matrix } of [
      { first: undefined, second: undefined, confusion },
      ...pairs,
    ]) {
      for (const { row, column, traces: count } of matrix.confusion) {
        const cell = { firstLabel: LabelValue.parse(row), secondLabel: column };
        expect(opened({ first, second, ...cell })).toBe(count);
      }
    }
    for (const { row, column, traces: count } of checker.confusion) {
      expect(opened({ verdict: row, final: column })).toBe(count);
    }
    expect(checker.agreed.n).toBeLessThan(checker.judged.n);
    expect(opened({ checker: "differs" })).toBe(checker.agreed.n - checker.agreed.hits);
    expect(opened({ labels: "several" })).toBe(alpha.n);
  });
});

describe("steps", () => {
  const steps = [0, 1, 2, 3].map((step) => ({ call: 0, start: 10 * step, end: 10 * step + 9 }));
  const KINDS: Record<string, Mark["kind"]> = {
    e: "first-error",
    r: "right",
    w: "wrong",
    s: "span",
  };

  /** `marks` has a letter for each step: `..e.` marks the third as the first error. */
  function marked(label: LabelValue, marks: string, purpose: "label" | "ruling" = "label") {
    const made = steps.flatMap((step, index) => {
      const kind = KINDS[marks.charAt(index)];
      return kind ? [{ ...step, kind, quote: "" }] : [];
    });
    return revision(label, { marks: made, purpose });
  }

  test.each<[string, LabelRevision[], string]>([
    ["a first error clears the steps before it", [marked("mistaken", "..e.")], "110"],
    ["marks go on past it", [marked("mistaken", ".erw")], "1010"],
    ["an unmarked step ends the row", [marked("mistaken", "r.w.")], "1"],
    ["a label that blames no step decides none", [marked("shortcut", "s...")], ""],
    ["genuine clears every step", [marked("genuine", "....")], "1111"],
    [
      "but not where a slip is marked",
      [marked("genuine", "...."), marked("genuine", "rw..")],
      "10",
    ],
    ["a tie ends the row", [marked("mistaken", ".e.."), marked("mistaken", "...e")], "1"],
    ["an unsettled trace has none", [marked("genuine", "rr.."), marked("gap", "rr..")], ""],
    [
      "the overruled have no say",
      [marked("genuine", "rrrr"), marked("gap", "e..."), marked("gap", "", "ruling")],
      "0",
    ],
    [
      "a ruling's own marks decide alone",
      [marked("gap", "e..."), marked("gap", ".e..", "ruling")],
      "10",
    ],
  ])("%s", (_claim, revisions, expected) => {
    expect(stepLabels(settle(revisions), steps).labels.map(Number).join("")).toBe(expected);
  });

  test("the checker's first error is held against the one that most people marked", () => {
    const people = [".e..", ".e..", "e...", ""].map((marks) => marked("mistaken", marks));
    const match = (firstError: number | null, revisions = people) =>
      matchFirstError(settle(revisions), { steps, firstError });
    expect([0, 1, 2, null].map((step) => match(step))).toEqual([
      "earlier",
      "same",
      "later",
      "missed",
    ]);
    expect(match(1, people.slice(1))).toBeNull();
  });
});
