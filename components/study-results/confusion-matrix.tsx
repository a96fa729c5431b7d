import { Link } from "#components/providers/navigation.tsx";
import { isLabel } from "#lib/query/study/agreement.ts";
import { LABEL_TITLES, LabelValue } from "#lib/schema/label.ts";
import { VERDICT_TITLES, Verdict } from "#lib/schema/record.ts";
import type { Confusion } from "#lib/schema/study/study-results.ts";
import { countOf, formatCount } from "#lib/text/wording.ts";

interface ConfusionMatrixProps {
  rowsAre: string;
  columnsAre: string;
  confusion: Confusion;
  /** Shows each pair of labels once, where rows and columns are the same people. */
  isSymmetric?: boolean;
  hrefOf: (cell: Confusion[number]) => string;
}

function shade(row: Verdict, column: LabelValue, share: number): string {
  const offDiagonal = isLabel(row) ? "wrong" : "line-strong";
  const colour = row === column ? "heat" : offDiagonal;
  return `color-mix(in srgb, var(--color-${colour}) ${20 + 70 * share}%, transparent)`;
}

/** Agreement lies on the diagonal. Each cell opens its traces. */
export function ConfusionMatrix(props: ConfusionMatrixProps) {
  const { rowsAre, columnsAre, confusion, isSymmetric = false, hrefOf } = props;
  const columns = LabelValue.options;
  const rows = Verdict.options.filter(
    (row, index) => index < columns.length || confusion.some((cell) => cell.row === row),
  );
  const most = Math.max(...confusion.map(({ traces }) => traces));

  function cellAt(row: Verdict, column: LabelValue) {
    const cell = confusion.find((other) => other.row === row && other.column === column);
    if (!cell) return <span className="grid h-8 place-items-center rounded bg-sunken/60">0</span>;
    const who = `${rowsAre}: ${VERDICT_TITLES[row]}. ${columnsAre}: ${LABEL_TITLES[column]}.`;
    const description = `${countOf(cell.traces, "trace")}. ${who}`;
    return (
      <Link
        href={hrefOf(cell)}
        aria-label={description}
        title={description}
        style={{ background: shade(row, column, cell.traces / most) }}
        className="grid h-8 place-items-center rounded font-semibold text-[13px] text-ink hover:outline"
      >
        {formatCount(cell.traces)}
      </Link>
    );
  }

  return (
    <div className="px-3.5">
      <table
        aria-label={`${rowsAre} against ${columnsAre}`}
        className="w-full table-fixed border-separate border-spacing-0.5 text-center text-muted text-xs tabular-nums leading-tight max-sm:text-[10px]"
      >
        <thead>
          <tr className="align-bottom *:pb-1">
            <th scope="col" className="w-[22%] text-left font-medium text-ink sm:w-[26%]">
              <span className="block truncate">{columnsAre} →</span>
              <span className="block truncate">{rowsAre} ↓</span>
            </th>
            {columns.map((column) => (
              <th key={column} scope="col" className="font-normal">
                {LABEL_TITLES[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, rowIndex) => (
            <tr key={row}>
              <th scope="row" className="text-left font-normal">
                {VERDICT_TITLES[row]}
              </th>
              {columns.map((column, index) => (
                <td key={column}>{(!isSymmetric || index <= rowIndex) && cellAt(row, column)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
