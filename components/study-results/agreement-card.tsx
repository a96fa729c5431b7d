import clsx from "clsx";
import { CsvDownload } from "#components/charts/chart-card.tsx";
import { type CsvRow, rateCells } from "#components/charts/chart-csv.ts";
import { FigureTable } from "#components/charts/figure-table.tsx";
import { RateFigure } from "#components/charts/rate-link.tsx";
import { useParam } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import { LabelValue } from "#lib/schema/label.ts";
import type { Agreement, PairAgreement } from "#lib/schema/study/study-results.ts";
import { formatCoefficient } from "#lib/text/coefficient.ts";
import type { Opener } from "./addresses.ts";
import { ConfusionMatrix } from "./confusion-matrix.tsx";
import { CAPTION, CoefficientHeadline, Headlines, RateHeadline } from "./figures.tsx";

const TITLE = "Agreement among people";
const AGREED = { hits: "with the same label", absent: "no trace in common" };

function nameOf({ first, second }: PairAgreement): string {
  return `${first} and ${second}`;
}

function csvRow({ first, second, kappa, agreed }: PairAgreement): CsvRow {
  return { first, second, kappa, ...rateCells(agreed) };
}

function Pairs({ agreement, open }: { agreement: Agreement; open: Opener }) {
  const [chosenName, choose] = useParam("pair");
  const chosen = agreement.pairs.find((pair) => nameOf(pair) === chosenName);
  const people = chosen && { first: chosen.first, second: chosen.second };

  const rows = agreement.pairs.map((pair) => {
    const { first, second, kappa, agreed } = pair;
    const title = nameOf(pair);
    const point = { title, rate: agreed, measure: AGREED, href: open({ first, second }) };
    const name = (
      <button
        type="button"
        aria-pressed={pair === chosen}
        onClick={() => choose(pair === chosen ? null : title)}
        className={clsx(
          "-ml-1.5 rounded-md px-1.5 py-1 text-left hover:bg-sunken",
          pair === chosen && "bg-accent-soft font-semibold text-accent",
        )}
      >
        {title}
      </button>
    );
    const cells = [formatCoefficient(kappa), <RateFigure key="agreed" point={point} />];
    return { id: JSON.stringify([first, second]), name, cells };
  });

  return (
    <>
      <ConfusionMatrix
        rowsAre={chosen?.first ?? "One person"}
        columnsAre={chosen?.second ?? "Another"}
        confusion={(chosen ?? agreement).confusion}
        isSymmetric={!chosen}
        hrefOf={({ row, column }) =>
          open({ ...people, firstLabel: LabelValue.parse(row), secondLabel: column })
        }
      />
      <div className="mt-3 max-h-72 overflow-y-auto px-4">
        <FigureTable
          label="Pairs of people"
          headings={["Choose a pair to see its matrix", "Cohen's kappa", "Same label"]}
          rows={rows}
        />
      </div>
    </>
  );
}

export function AgreementCard({ agreement, open }: { agreement: Agreement; open: Opener }) {
  const { alpha, unanimous, pairs } = agreement;
  if (alpha.n === 0) {
    return (
      <Card title={TITLE}>
        <p className="px-4 pb-4 text-muted">Agreement appears once a trace has two labels.</p>
      </Card>
    );
  }
  const href = open({ labels: "several" });
  return (
    <Card title={TITLE} aside={<CsvDownload title={TITLE} figures={pairs.map(csvRow)} />}>
      <Headlines>
        <CoefficientHeadline title="Krippendorff's alpha" coefficient={alpha} href={href} />
        <RateHeadline title="Unanimous" rate={unanimous} href={href} />
      </Headlines>
      <Pairs agreement={agreement} open={open} />
      <p className={clsx(CAPTION, "mt-auto")}>
        Alpha and kappa are 1 for full agreement and 0 for what chance would give. Rulings change
        neither. Intervals are 95%, by story.
      </p>
    </Card>
  );
}
