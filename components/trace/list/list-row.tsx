import type { ReactNode, Ref } from "react";

export interface RowsProps {
  count: number;
  renderRow: (index: number) => ReactNode;
}

interface ListRowProps extends RowsProps {
  index: number;
  ref?: Ref<HTMLLIElement>;
}

export function ListRow({ index, count, renderRow, ref }: ListRowProps) {
  return (
    <li
      data-index={index}
      ref={ref}
      aria-posinset={index + 1}
      aria-setsize={count}
      className="max-lg:scroll-mb-24"
    >
      {renderRow(index)}
    </li>
  );
}
