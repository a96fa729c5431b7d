import { CsvDownload } from "#components/charts/chart-card.tsx";
import type { CsvRow } from "#components/charts/chart-csv.ts";
import { type FigureRow, FigureTable } from "#components/charts/figure-table.tsx";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { formatPercent } from "#components/charts/rate-text.ts";
import { Link } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import { LABEL_TITLES, LabelValue } from "#lib/schema/label.ts";
import type { AnnotatorFigures } from "#lib/schema/study/study-results.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import type { Opener } from "./addresses.ts";
import { CAPTION } from "./figures.tsx";

const TITLE = "Annotators";
const WITH_OTHERS = { hits: "pairs of labels are equal", absent: "no overlap" };
const HEADINGS = [
  ...["Name", "Labels", ...LabelValue.options.map((label) => LABEL_TITLES[label])],
  ...["Agrees with others", "Median time", "Practice", "Skips"],
];

function csvRow({ annotator, labels, withOthers, practice, ...person }: AnnotatorFigures): CsvRow {
  return {
    annotator,
    labels,
    ...person.byLabel,
    agreesWithOthers: withOthers.value,
    pairs: withOthers.n,
    medianSeconds: person.medianSeconds,
    practiceRight: practice.right,
    practiceTried: practice.tried,
    skips: person.skips,
  };
}

function figureRow(person: AnnotatorFigures, open: Opener): FigureRow {
  const { annotator: first, labels, byLabel, medianSeconds, practice } = person;
  const shares = LabelValue.options.map((label) =>
    byLabel[label] === 0 ? (
      <span key={label} className="text-muted">
        {labels === 0 ? "—" : "0%"}
      </span>
    ) : (
      <Link
        key={label}
        href={open({ first, firstLabel: label })}
        title={countOf(byLabel[label], "trace")}
        className="hover:underline"
      >
        {formatPercent(byLabel[label] / labels)}
      </Link>
    ),
  );
  const href = open({ first, labels: "several" });
  const point = { title: first, rate: person.withOthers, measure: WITH_OTHERS, href };
  const cells = [
    <Link key="labels" href={open({ first })} className="font-semibold hover:underline">
      {formatCount(labels)}
    </Link>,
    ...shares,
    <RateFigure key="others" point={point} />,
    medianSeconds === null ? "—" : `${formatCount(medianSeconds)} s`,
    practice.tried === 0 ? "—" : `${practice.right} of ${practice.tried}`,
    formatCount(person.skips),
  ];
  return { id: first, name: first, cells };
}

export function AnnotatorsCard({ people, open }: { people: AnnotatorFigures[]; open: Opener }) {
  const rows = people.map((person) => figureRow(person, open));
  return (
    <Card title={TITLE} aside={<CsvDownload title={TITLE} figures={people.map(csvRow)} />}>
      <div className="px-4">
        <FigureTable label={TITLE} headings={HEADINGS} rows={rows} />
      </div>
      <p className={CAPTION}>
        Each label is held against every other person's on the same trace. Practice counts first
        tries.
      </p>
    </Card>
  );
}
