import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { Button } from "#components/ui/button.tsx";
import { Notice } from "#components/ui/notice.tsx";
import { LINK_CLASS } from "#components/ui/page.tsx";
import { describeChecker, type Preview, type PreviewRecord } from "#lib/schema/files/preview.ts";
import type { TableOutline } from "#lib/schema/reading.ts";
import { formatCount } from "#lib/text/wording.ts";
import { splitName, withoutFlags } from "./upload-text.ts";

const MAX_NAMES_LISTED = 8;
const MAX_COLUMNS_SHOWN = 12;
const GRID_CLASS = "grid grid-cols-[5rem_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1";

function listSome(names: (string | null)[]): string {
  const known = [...new Set(names)].filter((name) => name !== null);
  const rest = known.length - MAX_NAMES_LISTED;
  const listed = known.slice(0, MAX_NAMES_LISTED).join(", ");
  return rest > 0 ? `${listed} and ${formatCount(rest)} more` : listed;
}

export function PreviewFacts({ preview }: { preview: Preview }) {
  const { runs, datasets, companions, checker, notices, isWhole, alreadyStored } = preview;
  const facts = {
    [runs.length > 1 ? "Runs" : "Run"]: listSome(runs.map(({ name }) => name)),
    Model: runs.length > 0 && (listSome(runs.map(({ model }) => model)) || "Not named"),
    Dataset: listSome(datasets.map(({ name }) => name)),
    Credit: listSome(datasets.map(({ credit }) => credit)),
    Licence: listSome(datasets.map(({ licence }) => licence)),
    With: listSome(companions.map((name) => splitName(name)[1])),
    Checker: checker.tried > 0 && describeChecker(preview),
    Extent: !isWhole && "Only its start was read. The rest is checked as it is imported.",
    Stored: alreadyStored && "It was imported before, and would add nothing.",
  };
  return (
    <>
      <dl className={`${GRID_CLASS} text-[13px]`}>
        {Object.entries(facts)
          .filter(([, text]) => text)
          .map(([term, text]) => (
            <div key={term} className="contents">
              <dt className="text-muted text-xs">{term}</dt>
              <dd className="wrap-anywhere">{text}</dd>
            </div>
          ))}
      </dl>
      {notices.map((notice) => (
        <Notice key={notice}>{withoutFlags(notice)}</Notice>
      ))}
    </>
  );
}

/** For a table whose records cannot be shown until its columns are known. */
export function ColumnSamples({ outline }: { outline: TableOutline }) {
  const rest = outline.columns.length - MAX_COLUMNS_SHOWN;
  return (
    <div className="flex flex-col gap-1.5 rounded-lg bg-sunken px-3 py-2.5">
      <p className="font-medium text-xs">What its columns hold</p>
      <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1">
        {outline.columns.slice(0, MAX_COLUMNS_SHOWN).map(({ name, samples }) => (
          <div key={name} className="contents">
            <dt className="truncate font-mono text-xs">{name}</dt>
            <dd className="truncate font-serif">{samples.join(" · ")}</dd>
          </div>
        ))}
      </dl>
      {rest > 0 && (
        <p className="text-muted text-xs">The lists above have {formatCount(rest)} more.</p>
      )}
    </div>
  );
}

/** The first lines, with a way to the rest where there is more. */
function ClampedText({ text }: { text: string }) {
  const paragraph = useRef<HTMLParagraphElement>(null);
  const [isCut, setIsCut] = useState(false);
  const [isOpen, setIsOpen] = useState(false);
  useLayoutEffect(() => {
    const element = paragraph.current;
    if (!element) return;
    const observer = new ResizeObserver(() =>
      setIsCut(element.scrollHeight > element.clientHeight),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return (
    <dd>
      <p
        ref={paragraph}
        className={clsx("wrap-anywhere whitespace-pre-wrap font-serif", !isOpen && "line-clamp-4")}
      >
        {text}
      </p>
      {(isCut || isOpen) && (
        <button
          type="button"
          aria-expanded={isOpen}
          className={clsx(LINK_CLASS, "py-1 text-muted text-xs")}
          onClick={() => setIsOpen(!isOpen)}
        >
          {isOpen ? "Show less" : "Show more"}
        </button>
      )}
    </dd>
  );
}

function RecordText({ term, text }: { term: string; text: string | null }) {
  return (
    <div className="contents">
      <dt className="self-start pt-0.5 text-muted text-xs">{term}</dt>
      {text ? (
        <ClampedText key={text} text={text} />
      ) : (
        <dd className="font-serif text-muted italic">{text === null ? "None" : "Empty"}</dd>
      )}
    </div>
  );
}

/** One of the first records at a time, as it will be stored. */
export function PreviewRecords({ records }: { records: PreviewRecord[] }) {
  const [wanted, setWanted] = useState(0);
  const index = Math.min(wanted, records.length - 1);
  const record = records[index];
  if (!record) return null;
  const turn = (by: number) => setWanted((index + by + records.length) % records.length);

  return (
    <div className="rounded-lg bg-sunken px-3 pb-2.5">
      <div className="flex min-h-9 items-center text-xs">
        <p aria-live="polite" className="grow font-medium">
          Record {index + 1}, as it will be stored
        </p>
        {records.length > 1 && (
          <div className="-mr-3 flex">
            <Button tone="quiet" aria-label="Previous record" onClick={() => turn(-1)}>
              <ChevronLeft aria-hidden size={14} />
            </Button>
            <Button tone="quiet" aria-label="Next record" onClick={() => turn(1)}>
              <ChevronRight aria-hidden size={14} />
            </Button>
          </div>
        )}
      </div>
      <dl className={`${GRID_CLASS} gap-y-2`}>
        <RecordText term="Story" text={record.story} />
        <RecordText term="Question" text={record.question} />
        <RecordText term="Answer" text={record.answer} />
        {record.output !== null && <RecordText term="Output" text={record.output} />}
      </dl>
    </div>
  );
}
