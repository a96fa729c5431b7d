import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { Link } from "#components/providers/navigation.tsx";
import { rowsOfDataset } from "#components/runs/addresses.ts";
import { shortcutTitle } from "#components/runs/check-rates.ts";
import { NO_COLOURS } from "#components/trace/palette.ts";
import { Passage } from "#components/trace/text/passage.tsx";
import { startOf } from "#components/trace/text/text-pieces.ts";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { LINK_FACET, linkOf } from "#lib/query/traces/facets.ts";
import { ORIGIN_TITLES } from "#lib/schema/given-events.ts";
import type { Abstention, CheckedRecord } from "#lib/schema/record.ts";
import { isWholePrompt, itemTitle } from "#lib/trace/item-keys.ts";

/** Shared with the list's headings. */
export const ROW_GRID =
  "grid grid-cols-2 items-baseline gap-x-4 pl-4 sm:grid-cols-[minmax(0,1fr)_9.5rem_9.5rem]";
/** Beside each row, outside the part that opens it, is room for the link to its fellows. */
export const LINK_ROOM = "pr-4 sm:pr-20";

const PREVIEW_LENGTH = 400;
const STORY_LENGTH = 10_000;

type Fact = [name: string, value: string];

function columnsOf({ choices, sourceId, metadata }: CheckedRecord): Fact[] {
  const columns = { id: sourceId, choices: choices?.join(", "), ...metadata };
  return Object.entries(columns)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
}

function shortcutAnswers({ shortcuts, shortcutsRight }: CheckedRecord): Fact[] {
  return Object.entries(shortcuts ?? {}).flatMap(([name, answer]): Fact[] => {
    if (answer === null) return [];
    return [[shortcutTitle(name), shortcutsRight?.includes(name) ? `${answer} (right)` : answer]];
  });
}

function Facts({ title, facts }: { title: string; facts: Fact[] }) {
  if (facts.length === 0) return null;
  return (
    <div className="text-xs">
      <p className="mb-1 font-semibold">{title}</p>
      <dl className="grid grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-1">
        {facts.map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function Stopped({ abstention: { reason, sentence, text } }: { abstention: Abstention }) {
  return (
    <span className="wrap-anywhere line-clamp-2 text-warn text-xs group-open:line-clamp-none">
      {reason} {sentence !== null && `Sentence ${sentence + 1}: `}
      {text !== null && `“${text}”`}
    </span>
  );
}

function Answer({ title, text, isOdd }: { title: string; text: string | null; isOdd?: boolean }) {
  return (
    <span className={clsx("wrap-anywhere line-clamp-2 text-[13px]", isOdd && "text-bad")}>
      <span className="text-muted text-xs sm:sr-only">{title}: </span>
      {isOdd && "≠ "}
      {text ?? <span className="text-muted">none</span>}
    </span>
  );
}

export function DatasetRow({ row, datasetId }: { row: CheckedRecord; datasetId: string }) {
  const link = linkOf(row.metadata);
  const question = itemTitle(row);
  const hasStory = !isWholePrompt(row);
  return (
    <li className="relative border-t">
      <details className="group open:bg-sunken/50">
        <summary
          className={clsx(ROW_GRID, LINK_ROOM, "list-none py-2 -outline-offset-2 hover:bg-sunken")}
        >
          <span className="relative min-w-0 pl-5 max-sm:col-span-2 max-sm:mb-1 max-sm:pr-12">
            <ChevronRight
              aria-hidden
              size={14}
              className="absolute top-1.5 left-0 text-muted group-open:rotate-90"
            />
            <span className="wrap-anywhere block font-serif text-base">{question}</span>
            {hasStory && row.abstention && <Stopped abstention={row.abstention} />}
            {hasStory && !row.abstention && (
              <span className="block truncate text-muted text-xs group-open:hidden">
                {startOf(row.story, PREVIEW_LENGTH)}
              </span>
            )}
          </span>
          <Answer title="Published" text={row.answer} />
          <span>
            <Answer
              title="Derived"
              text={row.derivedAnswer}
              isOdd={row.goldContradicted === true}
            />
            {row.events && (
              <span className="text-muted text-xs">{ORIGIN_TITLES[row.events.origin]} events</span>
            )}
          </span>
        </summary>
        <div className="wrap-anywhere grid gap-x-8 gap-y-3 pr-4 pb-4 pl-9 xl:grid-cols-[3fr_2fr]">
          <p className="font-serif text-base">
            <Passage text={row.story} palette={NO_COLOURS} length={STORY_LENGTH} />
          </p>
          <div className="flex flex-col gap-3">
            <Facts title="The shortcuts answer" facts={shortcutAnswers(row)} />
            <Facts title="Columns" facts={columnsOf(row)} />
          </div>
        </div>
      </details>
      {link !== null && (
        <Link
          href={rowsOfDataset(datasetId, { [LINK_FACET]: [link] })}
          aria-label={`Linked with: ${question}`}
          title="The other questions on this scenario"
          className={clsx(LINK_CLASS, "absolute top-2 right-3 p-1 text-muted text-xs")}
        >
          Linked
        </Link>
      )}
    </li>
  );
}
