import type { ReactNode } from "react";
import {
  describeDifference,
  formatChange,
  formatRange,
} from "#components/charts/difference-text.ts";
import { type FigureRow, FigureTable } from "#components/charts/figure-table.tsx";
import { MarkLink, RateFigure } from "#components/charts/rate-link.tsx";
import { Link } from "#components/providers/navigation.tsx";
import { Card } from "#components/ui/card.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { type ProducerResult, SCOPES, type Scope } from "#lib/schema/rules/transfer.ts";
import type { Control } from "#lib/schema/rules/transfer-arm.ts";
import { formatCount } from "#lib/text/wording.ts";
import { tracesGiven } from "./addresses.ts";
import { producerLabel } from "./gain-charts.tsx";

const HEADINGS = [
  ...["Producer", "Rules name the answer", "Gain, with leaks", "Gain, without leaks"],
  ...["Gain, leaks only", "Wrote no rules", "Nothing to mask", "Other item's rules the same"],
];
const LEAKS = { hits: "name the answer", absent: "no rules" };

function absent(text: string): ReactNode {
  return <span className="text-muted text-xs">{text}</span>;
}

function gainCell({ gains, run, source }: ProducerResult, scope: Scope): ReactNode {
  const gain = gains.find(({ control }) => control === "none")?.scopes[scope];
  if (!gain || gain.value === null) return absent("no such items");
  return (
    <MarkLink
      href={tracesGiven(run, SCOPES[scope].given)}
      title={`${source.name}: ${SCOPES[scope].title.toLowerCase()}`}
      lines={[describeDifference(gain)]}
      className="group inline-grid leading-4"
    >
      <span className="font-semibold group-hover:underline">{formatChange(gain.value)}</span>{" "}
      <span className="text-[11px] text-muted">
        {formatRange(gain)} · n {formatCount(gain.n)}
      </span>
    </MarkLink>
  );
}

function countCell(count: number, href: string): ReactNode {
  if (count === 0) return "0";
  return (
    <Link href={href} className={LINK_CLASS}>
      {formatCount(count)}
    </Link>
  );
}

function unchangedCell({ gains }: ProducerResult, control: Control): ReactNode {
  const gain = gains.find((candidate) => candidate.control === control);
  if (!gain) return absent("not run for a set");
  return countCell(gain.unchanged, tracesGiven(gain.run, ["unchanged"]));
}

function figureRow(producer: ProducerResult): FigureRow {
  const { run, source, leaks, withoutRules } = producer;
  const href = tracesGiven(run, ["leaking"]);
  return {
    id: run,
    name: producerLabel(producer),
    cells: [
      <RateFigure key="leaks" point={{ title: source.name, rate: leaks, measure: LEAKS, href }} />,
      gainCell(producer, "ruled"),
      gainCell(producer, "clean"),
      gainCell(producer, "leaking"),
      countCell(withoutRules, tracesGiven(run, ["missing"])),
      unchangedCell(producer, "masked"),
      unchangedCell(producer, "other"),
    ],
  };
}

export function LeaksCard({ producers }: { producers: ProducerResult[] }) {
  return (
    <Card title="Leaks and gaps">
      <div className="px-4">
        <FigureTable label="Leaks and gaps" headings={HEADINGS} rows={producers.map(figureRow)} />
      </div>
      <p className="px-4 pt-2 pb-3 text-muted text-xs">
        Rules leak where they name the true answer or its letter. These gains are over no rules. The
        last two columns count questions on which a control has the very same prompt as the rules,
        and so can show no difference.
      </p>
    </Card>
  );
}
