import { Notice } from "#components/ui/notice.tsx";
import { sumBy } from "#lib/lists/sums.ts";
import type { SamplePreview } from "#lib/schema/study/study.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";
import { StrataTable } from "./strata-table.tsx";
import type { StudyDraft } from "./study-draft.ts";

export function DrawSummary({ preview, draft }: { preview: SamplePreview; draft: StudyDraft }) {
  const { population, drawn, doubtful, leftOut } = preview;
  const traces = drawn.reduce((sum, stratum) => sum + stratum.drawn, doubtful);
  const overlap = Number(draft.overlap);
  const omitted = sumBy(draft.leaveOut, (kind) => leftOut[kind]);
  return (
    <>
      <div role="status">
        <p>
          <span className="font-semibold font-serif text-2xl tabular-nums">
            {countOf(traces, "trace")}
          </span>{" "}
          <span className="text-muted">of {formatCount(population)}</span>
        </p>
        <p className="text-muted">
          {countOf(traces * overlap, "label")}, from at least {countOf(overlap, "person", "people")}
          .{omitted > 0 && ` Left out before the draw: ${formatCount(omitted)}.`}
          {doubtful > 0 && ` Doubtful, and kept out of rates: ${formatCount(doubtful)}.`}
        </p>
      </div>
      <StrataTable strata={drawn} />
      {overlap === 1 && <Notice>With one person per trace, agreement cannot be measured.</Notice>}
      {!preview.problem &&
        drawn.some((stratum) => stratum.drawn === 1 && stratum.population > 1) && (
          <Notice>Some groups get a single trace, which says little about them.</Notice>
        )}
    </>
  );
}
