import { MessagesSquare } from "lucide-react";
import { useState } from "react";
import { Link } from "#components/providers/navigation.tsx";
import { Button, SMALL_BUTTON } from "#components/ui/button.tsx";
import { Dialog } from "#components/ui/dialog.tsx";
import type { TraceFilter } from "#lib/query/traces/filter.ts";
import type { TraceEntry } from "#lib/schema/trace.ts";
import { countOf } from "#lib/text/wording.ts";
import { OutcomeMark } from "./header/outcome-mark.tsx";
import { ListedVerdict } from "./header/verdict-line.tsx";
import { colourOf, type Palette } from "./palette.ts";
import { traceHref } from "./trace-address.ts";

interface LinkedQuestionsProps {
  entries: TraceEntry[];
  filter: TraceFilter;
  palette: Palette;
  showsChecks: boolean;
}

export function LinkedQuestions({ entries, filter, palette, showsChecks }: LinkedQuestionsProps) {
  const [isOpen, setIsOpen] = useState(false);
  if (entries.length === 0) return null;

  return (
    <>
      <Button tone="quiet" className={SMALL_BUTTON} onClick={() => setIsOpen(true)}>
        <MessagesSquare aria-hidden className="size-3.5" />
        {countOf(entries.length, "linked question")}
      </Button>
      {isOpen && (
        <Dialog
          wide
          title="Linked questions"
          description="What the same run answered to other questions on this story or scenario."
          onClose={() => setIsOpen(false)}
        >
          <ul className="divide-y border-y">
            {entries.map(({ id, question, modelAnswer, outcome, verdict }) => {
              const colour = colourOf(palette, modelAnswer ?? "");
              return (
                <li key={id}>
                  <Link
                    href={traceHref(id, filter)}
                    className="flex flex-wrap items-center gap-x-3 gap-y-1 px-1 py-2.5 hover:bg-page"
                  >
                    <span className="wrap-anywhere line-clamp-3 grow basis-72 font-serif text-base">
                      {question}
                    </span>
                    <span style={colour} className={`max-w-48 truncate ${colour ? "mention" : ""}`}>
                      {modelAnswer}
                    </span>
                    <span className="flex sm:w-22">
                      <OutcomeMark outcome={outcome} />
                    </span>
                    {showsChecks && (
                      <span className="flex sm:min-w-34">
                        <ListedVerdict traceId={id} verdict={verdict} />
                      </span>
                    )}
                  </Link>
                </li>
              );
            })}
          </ul>
        </Dialog>
      )}
    </>
  );
}
