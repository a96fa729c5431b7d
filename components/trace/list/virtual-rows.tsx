import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";
import { ListRow, type RowsProps } from "./list-row.tsx";

interface VirtualRowsProps extends RowsProps {
  estimatedRowHeight: number;
  /** The row to bring into view. */
  wanted: number | undefined;
}

/** Draws only the rows that are in view in its parent. */
export function VirtualRows({ estimatedRowHeight, wanted, ...rows }: VirtualRowsProps) {
  const list = useRef<HTMLOListElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.count,
    getScrollElement: () => list.current?.parentElement ?? null,
    estimateSize: () => estimatedRowHeight,
    overscan: 4,
    useFlushSync: false,
  });
  useEffect(() => {
    if (wanted !== undefined) virtualizer.scrollToIndex(wanted);
  }, [wanted, virtualizer]);

  const inView = virtualizer.getVirtualItems();
  return (
    <ol ref={list} style={{ height: virtualizer.getTotalSize(), paddingTop: inView[0]?.start }}>
      {inView.map(({ index }) => (
        <ListRow key={index} index={index} ref={virtualizer.measureElement} {...rows} />
      ))}
    </ol>
  );
}
