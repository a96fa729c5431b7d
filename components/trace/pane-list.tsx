"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";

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
  /** Is kept in view. */
  activeIndex?: number | null;
  /** Stays at the end as text arrives, unless the reader has scrolled away. */
  follow?: boolean;
  footer?: ReactNode;
  className?: string;
}

/** The part of a pane that scrolls. */
export function PaneList<Row>({
  label,
  rows,
  renderRow,
  virtual = rows.length > MOST_PLAIN_ROWS,
  estimatedRowHeight = 48,
  activeIndex = null,
  follow = false,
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

  useEffect(() => {
    if (activeIndex === null) return;
    const pane = scroller.current;
    if (virtual) virtualizer.scrollToIndex(activeIndex);
    // Where panes are stacked, the page has to scroll too.
    (virtual ? pane : pane?.querySelector("ol")?.children[activeIndex])?.scrollIntoView(NEAREST);
  }, [activeIndex, virtual, virtualizer]);

  useEffect(() => {
    if (follow && isAtEnd.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  });

  const inView = virtualizer.getVirtualItems();
  const indexes = virtual ? inView.map(({ index }) => index) : [...rows.keys()];

  return (
    <section
      ref={scroller}
      aria-label={label}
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
          >
            {renderRow(rows[index] as Row, index)}
          </li>
        ))}
      </ol>
      {footer}
    </section>
  );
}
