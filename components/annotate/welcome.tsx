import { Button } from "#components/ui/button.tsx";
import { Kbd } from "#components/ui/kbd.tsx";
import { takeFocus } from "#components/ui/take-focus.ts";
import { targetIsIn, useKeys } from "#components/ui/use-keys.ts";
import type { StudyBrief } from "#lib/schema/study/annotation.ts";
import { countOf } from "#lib/text/wording.ts";
import { Instructions, THE_TASK } from "./instructions.tsx";

function outlookOf({ isOpen, remaining }: StudyBrief): string {
  if (!isOpen) return "This study is closed.";
  return remaining > 0 ? `Up to ${countOf(remaining, "trace")}.` : "No trace is free just now.";
}

export function Welcome({ study, onStart }: { study: StudyBrief; onStart: () => void }) {
  useKeys({
    // The Enter that sent the person's name may still be down.
    Enter: (event) => !event.repeat && !targetIsIn(event, "a, button") && onStart(),
  });
  return (
    <>
      <section
        // So that the arrow keys scroll it.
        ref={takeFocus}
        aria-label="Instructions"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto outline-none"
      >
        <div className="mx-auto max-w-3xl px-4 py-6">
          <h1 className="wrap-anywhere font-semibold font-serif text-2xl">{study.name}</h1>
          <p className="mt-2 text-base">{THE_TASK}</p>
          <Instructions study={study} />
        </div>
      </section>
      <div className="shrink-0 border-t bg-card">
        <div className="mx-auto flex max-w-3xl items-center justify-between gap-4 px-4 py-2.5">
          <p className="text-muted">{outlookOf(study)} You can read this again at any time.</p>
          <Button tone="primary" aria-keyshortcuts="Enter" onClick={onStart}>
            {study.isOpen ? "Start labelling" : "Continue"}
            <span aria-hidden className="contents">
              <Kbd>Enter</Kbd>
            </span>
          </Button>
        </div>
      </div>
    </>
  );
}
