import type { ReactNode } from "react";

export interface FigureRow {
  id: string;
  name: ReactNode;
  cells: ReactNode[];
}

interface FigureTableProps {
  label: string;
  /** The first heads the rows' names. */
  headings: string[];
  rows: FigureRow[];
}

/** Named rows of figures. It scrolls sideways where it does not fit. */
export function FigureTable({ label, headings: [first, ...others], rows }: FigureTableProps) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
    <div tabIndex={0} className="relative overflow-x-auto">
      <table aria-label={label} className="w-full text-right text-[13px] tabular-nums">
        <thead>
          <tr className="align-bottom text-muted text-xs *:pb-1.5 *:font-normal">
            <th scope="col" className="text-left">
              {first}
            </th>
            {others.map((heading) => (
              <th key={heading} scope="col" className="pl-4">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, cells }) => (
            <tr key={id} className="h-10 border-t">
              <th
                scope="row"
                className="wrap-anywhere min-w-36 py-1 text-left font-normal normal-nums"
              >
                {name}
              </th>
              {others.map((heading, column) => (
                <td key={heading} className="whitespace-nowrap py-1 pl-4">
                  {cells[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
