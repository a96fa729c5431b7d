import clsx from "clsx";
import { X } from "lucide-react";
import type { CSSProperties } from "react";
import type { Chain } from "#lib/story/question.ts";
import { colourOf, type Palette } from "../palette.ts";
import {
  type Cell,
  describeChain,
  describeMatter,
  type Lane,
  type Lanes,
  turnsAt,
} from "./lanes.ts";

const LANE_PIXELS = { least: 56, most: 76, gap: 2 };
const TEXT_PIXELS = { least: 250, ample: 380 };
/** From further than this, a lane's name may have scrolled away by the end of the story. */
const SENTENCES_IN_VIEW = 6;

export const HATCHED =
  "bg-[repeating-linear-gradient(135deg,transparent_0_4px,color-mix(in_srgb,var(--color-card)_80%,transparent)_4px_7px)]";

/** In pixels. `null` where there is no room beside the text, and lanes go under it. */
export function laneWidthIn(paneWidth: number, lanes: number): number | null {
  const { least, most, gap } = LANE_PIXELS;
  const isMeasured = paneWidth > 0;
  if (isMeasured && paneWidth - lanes * (least + gap) < TEXT_PIXELS.least) return null;
  const spare = Math.floor((paneWidth - TEXT_PIXELS.ample) / lanes);
  return Math.min(Math.max(spare, least), most);
}

interface LaneProps {
  view: Lanes;
  laneWidth: number | null;
}

function columns({ view, laneWidth }: LaneProps): CSSProperties {
  const width = laneWidth === null ? "minmax(0, 1fr)" : `${laneWidth}px`;
  return { gridTemplateColumns: `repeat(${view.lanes.length}, ${width})` };
}

function LaneHead({ lane, onRemove }: { lane: Lane; onRemove: (chain: Chain) => void }) {
  const { chain, role } = lane;
  const title = describeChain(chain);
  return (
    <div
      title={title}
      className={clsx(
        "flex min-w-0 flex-col items-center justify-end border-b-2 pb-0.5",
        role === "asked" ? "border-b-ink font-semibold text-ink" : "border-b-transparent",
      )}
    >
      {role === "requested" && (
        <button
          type="button"
          aria-label={`Remove the lane: ${title}`}
          onClick={() => onRemove(chain)}
          className="grid size-6 place-items-center rounded hover:bg-sunken hover:text-ink"
        >
          <X aria-hidden className="size-3" />
        </button>
      )}
      {[...(chain.length === 0 ? [title] : chain).entries()].map(([depth, name]) => (
        <span key={depth} aria-hidden className="max-w-full truncate">
          {depth > 0 && "› "}
          {name}
        </span>
      ))}
    </div>
  );
}

export function LaneHeads(props: LaneProps & { onRemove: (chain: Chain) => void }) {
  const { view, laneWidth, onRemove } = props;
  return (
    <div
      className={clsx(
        "sticky top-0 z-10 flex gap-x-2 border-b bg-card px-3 text-muted",
        laneWidth === null ? "flex-col" : "items-end",
      )}
    >
      <p className="wrap-anywhere line-clamp-2 flex-1 pb-1 pl-1 text-xs">
        {describeMatter(view.matter)}
      </p>
      <div style={columns(props)} className="grid gap-x-0.5 text-[0.6875rem] leading-[0.8125rem]">
        {view.lanes.map((lane) => (
          <LaneHead key={describeChain(lane.chain)} lane={lane} onRemove={onRemove} />
        ))}
      </div>
    </div>
  );
}

function describeCell({ name, isFalse, isAway }: Cell): string {
  const remarks = [isFalse && "false belief", isAway && "out of the room"];
  return [name || "nothing yet", ...remarks.filter(Boolean)].join(", ");
}

interface LaneCellProps {
  cell: Cell;
  palette: Palette;
  /** Is named even where nothing has changed. */
  repeatsName: boolean;
}

function LaneCell({ cell, palette, repeatsName }: LaneCellProps) {
  if (cell.name === "") return <div />;
  const colour = cell.value === null ? undefined : colourOf(palette, cell.value);
  const plain = cell.value === null ? "bg-sunken text-muted" : "bg-line-strong/60";
  const isNamed = cell.isNew || repeatsName;

  return (
    <div
      title={describeCell(cell)}
      style={colour}
      className={clsx(
        "grid min-w-0",
        colour ? "mention rounded-none! p-0!" : plain,
        cell.isNew && "mt-0.5",
      )}
    >
      <div
        className={clsx(
          "flex min-w-0 flex-col items-center justify-center px-px py-0.5 text-center",
          cell.isAway && HATCHED,
        )}
      >
        {isNamed && (
          <span className="wrap-anywhere line-clamp-3">{cell.name.replaceAll("_", " ")}</span>
        )}
        {cell.isFalse && <span className="font-bold text-bad text-sm leading-3">≠</span>}
      </div>
    </div>
  );
}

/** The lanes at one sentence. `LaneTable` says the same to a screen reader. */
export function LaneCells(props: LaneProps & { sentence: number; palette: Palette }) {
  const { view, laneWidth, sentence, palette } = props;
  const isStacked = laneWidth === null;
  if (isStacked && !view.lanes.some((lane) => turnsAt(lane, sentence))) return null;

  return (
    <div
      aria-hidden
      style={columns(props)}
      className={clsx(
        "grid shrink-0 gap-x-0.5 text-[0.6875rem] leading-3",
        isStacked ? "min-h-9 px-3 pb-1.5 *:mt-0" : "pr-3",
      )}
    >
      {view.lanes.map(({ chain, cells }) => {
        const cell = cells[sentence];
        const isFarEnd =
          sentence === cells.length - 1 &&
          !cells.slice(-SENTENCES_IN_VIEW).some(({ isNew }) => isNew);
        return (
          cell && (
            <LaneCell
              key={describeChain(chain)}
              cell={cell}
              palette={palette}
              repeatsName={isStacked || isFarEnd}
            />
          )
        );
      })}
    </div>
  );
}

export function LaneTable({ view: { matter, lanes, bears } }: { view: Lanes }) {
  const turns = [...bears.keys()].filter((at) => lanes.some((lane) => turnsAt(lane, at)));
  return (
    <div className="sr-only">
      <table>
        <caption>{describeMatter(matter)}, after each sentence that changes it</caption>
        <thead>
          <tr>
            <th scope="col">Sentence</th>
            {lanes.map(({ chain }) => (
              <th key={describeChain(chain)} scope="col">
                {describeChain(chain)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {turns.map((sentence) => (
            <tr key={sentence}>
              <th scope="row">{sentence + 1}</th>
              {lanes.map(({ chain, cells: { [sentence]: cell } }) => (
                <td key={describeChain(chain)}>{cell && describeCell(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
