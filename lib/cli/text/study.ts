import { LabelValue } from "#lib/schema/label.ts";
import {
  type Agreement,
  type AnnotatorFigures,
  type Coefficient,
  type Confusion,
  ERROR_MATCH_TITLES,
  ErrorMatch,
  type RunRates,
  STANDING_TITLES,
  Standing,
  type StudyResults,
} from "#lib/schema/study/study-results.ts";
import { describeCoefficient, formatCoefficient } from "#lib/text/coefficient.ts";
import { countOf } from "#lib/text/wording.ts";
import { type Line, rate, section } from "./report.ts";

const KIND_TITLES = { sample: "the sample", doubtful: "the doubtful traces" };

function coefficient({ value, interval, n }: Coefficient): string {
  return `${describeCoefficient(value, interval)}, on ${countOf(n, "trace")}`;
}

function describeRates({ run, shortcut, genuine, drawn, unsettled, covered }: RunRates): string {
  if (drawn === 0)
    return section(`${run.id}  ${run.name}`, [["Rates", "none, as nothing was drawn"]]);
  const rounded = (own: RunRates["shortcut"]) => rate({ ...own, hits: +own.hits.toFixed(1) });
  const lines: Line[] = [
    ["Shortcut, weighted", rounded(shortcut)],
    ["Genuine, weighted", rounded(genuine)],
    ["Labelled", `${shortcut.n} of ${drawn} drawn, ${unsettled} unsettled`],
  ];
  if (covered < 1) lines.push(["In strata with a label", `${Math.floor(100 * covered)}%`]);
  return section(`${run.id}  ${run.name}`, lines);
}

function confusionLines(name: (row: string) => string, confusion: Confusion): Line[] {
  const rows = [...new Set(confusion.map(({ row }) => row))].sort();
  return rows.map((row) => {
    const cells = confusion.filter((cell) => cell.row === row);
    return [name(row), cells.map(({ column, traces }) => `${column} ${traces}`).join(", ")];
  });
}

function describeAgreement({ kind, checker, ...people }: Agreement): string[] {
  const pairs = people.pairs.map(
    ({ first, second, kappa, agreed }): Line => [
      `Kappa, ${first} and ${second}`,
      `${formatCoefficient(kappa)}; the same label ${rate(agreed)}`,
    ],
  );
  const errors = ErrorMatch.options.map(
    (match) => `${ERROR_MATCH_TITLES[match].toLowerCase()} ${checker.firstError[match]}`,
  );
  return [
    section(`Agreement among people, on ${KIND_TITLES[kind]}`, [
      ["Krippendorff's alpha", coefficient(people.alpha)],
      ["Unanimous", rate(people.unanimous)],
      ...pairs,
      ...confusionLines((row) => `One said ${row}, another`, people.confusion),
    ]),
    section(`The checker against final labels, on ${KIND_TITLES[kind]}`, [
      ["Judged by the checker", rate(checker.judged)],
      ["The same label", rate(checker.agreed)],
      ["Kappa", coefficient(checker.kappa)],
      ["Left out as unsettled", String(checker.unsettled)],
      ["The same as each person's label", rate(checker.withEachLabel)],
      ...confusionLines((row) => `It said ${row}, people`, checker.confusion),
      ["The same first error", rate(checker.sameFirstError)],
      ["Its first error", errors.join(", ")],
    ]),
  ];
}

function describeAnnotator(person: AnnotatorFigures): string {
  const { byLabel, medianSeconds, practice } = person;
  return section(person.annotator, [
    ["Labels", `${person.labels}, and ${person.skips} skipped`],
    ["By label", LabelValue.options.map((label) => `${label} ${byLabel[label]}`).join(", ")],
    ["Agrees with the others", rate(person.withOthers)],
    ["Median time", medianSeconds === null ? "unknown" : `${medianSeconds.toFixed(1)} s`],
    ["Practice, at first try", `${practice.right} of ${practice.tried} right`],
  ]);
}

export function describeStudy(results: StudyResults): string {
  const { id, name, standings } = results;
  const overview = section(`study ${id}  ${name}`, [
    ["Labels", String(results.labels)],
    ...Standing.options.map(
      (key): Line => [STANDING_TITLES[key], countOf(standings[key], "trace")],
    ),
    ["Disputed", `${results.disputed}, of which ${results.awaitingRuling} have no ruling`],
    ["Fact questions, in no rate", String(results.controls)],
    ["In strata with none drawn", String(results.undrawn)],
  ]);
  return [
    overview,
    ...results.rates.map(describeRates),
    ...results.agreement.flatMap(describeAgreement),
    ...results.annotators.map(describeAnnotator),
  ].join("\n\n");
}
