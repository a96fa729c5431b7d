"use client";

import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";
import { deferred } from "#components/ui/deferred.tsx";
import type { Part } from "../focus.ts";
import { useRevealed } from "../revealed.ts";
import { ListRow } from "./list-row.tsx";
import type { Selection } from "./part-row.tsx";

/** Up to here every row is in the page, where the browser can find and copy it. */
const MOST_PLAIN_ROWS = 200;
const NEAR_END_PIXELS = 48;
const NEAREST: ScrollIntoViewOptions = { block: "nearest" };

const VirtualRows = deferred(async () => (await import("./virtual-rows.tsx")).VirtualRows);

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
  const { top, bottom, width } = pane.getBoundingClientRect();
  // On a stage, rectangles are zoomed, and offsets and scrolling are not.
  const zoom = width / pane.offsetWidth;
  const headerHeight = list.offsetTop;
  const roomAbove = (firstRow.getBoundingClientRect().top - top) / zoom - headerHeight;
  const cutOffBelow = (lastRow.getBoundingClientRect().bottom - bottom) / zoom;
  pane.scrollBy(0, Math.min(roomAbove, Math.max(cutOffBelow, 0)));
}

/** The part of a pane that scrolls. */
export function PaneList<Row>({
  label,
  rows: allRows,
  renderRow,
  virtual = allRows.length > MOST_PLAIN_ROWS,
  estimatedRowHeight = 48,
  part,
  selection,
  follow = false,
  header,
  footer,
  className,
}: PaneListProps<Row>) {
  const revealed = useRevealed();
  const shown = revealed && part ? revealed[part] : Infinity;
  const rows = shown < allRows.length ? allRows.slice(0, shown) : allRows;
  const scroller = useRef<HTMLElement>(null);
  const isAtEnd = useRef(true);

  const chosen = selection?.chosen ?? null;
  const first = chosen ?? selection?.lit[0];
  const last = chosen ?? selection?.lit.at(-1);
  useEffect(() => {
    const pane = scroller.current;
    if (!pane || first === undefined || last === undefined) return;
    if (!virtual) bringIntoView(pane, first, last);
    // Where panes are stacked, the page follows the choice, but does not leave it for a partner.
    if (chosen === null) return;
    (virtual ? pane : pane.querySelector("ol")?.children[chosen])?.scrollIntoView(NEAREST);
  }, [chosen, first, last, virtual]);

  useEffect(() => {
    if (follow && isAtEnd.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  });

  const listed = {
    count: rows.length,
    renderRow: (index: number) => renderRow(rows[index] as Row, index),
  };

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
      {virtual ? (
        <VirtualRows {...listed} estimatedRowHeight={estimatedRowHeight} wanted={first} />
      ) : (
        <ol>
          {[...rows.keys()].map((index) => (
            <ListRow key={index} index={index} {...listed} />
          ))}
        </ol>
      )}
      {shown === Infinity && footer}
    </section>
  );
}
