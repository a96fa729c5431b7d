"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";
import type { Part } from "./focus.ts";
import type { Selection } from "./part-row.tsx";

/** Up to here every row is in the page, where the browser can find and copy it. */
const MOST_PLAIN_ROWS = 200;
const NEAR_END_PIXELS = 48;
const NEAREST: ScrollIntoViewOptions = { block: "nearest" };

interface PaneListProps<Row> {
  label: string;
  rows: Row[];
  renderRow: (row: Row, index: number) => ReactNode;
  /** Draws only the rows in view. By default, when there are many. */
  virtual?: boolean;
  estimatedRowHeight?: number;
  part?: Part;
  /** What is chosen or lit is brought into view. */
  selection?: Selection;
  /** Stays at the end as text arrives, unless the reader has scrolled away. */
  follow?: boolean;
  /** Stays at the top, over the rows. */
  header?: ReactNode;
  footer?: ReactNode;
  className?: string;
}

/** Scrolls the pane alone, and no further than it must. Of too many rows, the first ones show. */
function bringIntoView(pane: HTMLElement, first: number, last: number): void {
  const list = pane.querySelector("ol");
  const [firstRow, lastRow] = [list?.children[first], list?.children[last]];
  if (!list || !firstRow || !lastRow) return;
  const { top, bottom } = pane.getBoundingClientRect();
  const headerHeight = list.offsetTop;
  const roomAbove = firstRow.getBoundingClientRect().top - top - headerHeight;
  const cutOffBelow = lastRow.getBoundingClientRect().bottom - bottom;
  pane.scrollBy(0, Math.min(roomAbove, Math.max(cutOffBelow, 0)));
}

/** The part of a pane that scrolls. */
export function PaneList<Row>({
  label,
  rows,
  renderRow,
  virtual = rows.length > MOST_PLAIN_ROWS,
  estimatedRowHeight = 48,
  part,
  selection,
  follow = false,
  header,
  footer,
  className,
}: PaneListProps<Row>) {
  const scroller = useRef<HTMLElement>(null);
  const isAtEnd = useRef(true);
  const virtualizer = useVirtualizer({
    enabled: virtual,
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => estimatedRowHeight,
    overscan: 4,
    useFlushSync: false,
  });

  const chosen = selection?.chosen ?? null;
  const first = chosen ?? selection?.lit[0];
  const last = chosen ?? selection?.lit.at(-1);
  useEffect(() => {
    const pane = scroller.current;
    if (!pane || first === undefined || last === undefined) return;
    if (virtual) virtualizer.scrollToIndex(first);
    else bringIntoView(pane, first, last);
    // Where panes are stacked, the page follows the choice, but does not leave it for a partner.
    if (chosen === null) return;
    (virtual ? pane : pane.querySelector("ol")?.children[chosen])?.scrollIntoView(NEAREST);
  }, [chosen, first, last, virtual, virtualizer]);

  useEffect(() => {
    if (follow && isAtEnd.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  });

  const inView = virtualizer.getVirtualItems();
  const indexes = virtual ? inView.map(({ index }) => index) : [...rows.keys()];

  return (
    <section
      ref={scroller}
      aria-label={label}
      data-part={part}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
      }}
      className={clsx(
        "relative min-h-0 flex-auto overflow-y-auto pb-2 -outline-offset-2",
        virtual && "max-h-[70dvh] [overflow-anchor:none] lg:max-h-dvh",
        className,
      )}
    >
      {header}
      <ol
        style={
          virtual ? { height: virtualizer.getTotalSize(), paddingTop: inView[0]?.start } : undefined
        }
      >
        {indexes.map((index) => (
          <li
            key={index}
            data-index={index}
            ref={virtual ? virtualizer.measureElement : undefined}
            aria-posinset={index + 1}
            aria-setsize={rows.length}
            className="max-lg:scroll-mb-24"
          >
            {renderRow(rows[index] as Row, index)}
          </li>
        ))}
      </ol>
      {footer}
    </section>
  );
}
